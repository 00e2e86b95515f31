<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Breach" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="breach" />
  <property name="wartable_look" value="temperate" />
 </properties>
 <image source="breach.png" width="768" height="128" />
 <tile id="0" type="ruins" />
 <tile id="1" type="ruins" />
 <tile id="2" type="ruins" />
 <tile id="3" type="ruins" />
 <tile id="4" type="ruins" />
 <tile id="5" type="ruins" />
 <tile id="6" type="ruins" />
 <tile id="7" type="ruins" />
 <tile id="8" type="ruins" />
 <tile id="9" type="ruins" />
 <tile id="10" type="ruins" />
 <tile id="11" type="ruins" />
 <tile id="12" type="ruins" />
 <tile id="13" type="ruins" />
 <tile id="14" type="ruins" />
 <tile id="15" type="ruins" />
 <tile id="16" type="ruins" />
 <tile id="17" type="ruins" />
 <tile id="18" type="ruins" />
 <tile id="19" type="ruins" />
 <tile id="20" type="ruins" />
 <tile id="21" type="ruins" />
 <tile id="22" type="ruins" />
 <wangsets>
  <wangset name="Breach" type="edge" tile="-1">
   <wangcolor name="Breach" color="#756d5a" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="1" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="2" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="3" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="4" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="5" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="6" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="7" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="8" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="9" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="10" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="12" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="13" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="14" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="15" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="16" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="17" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="18" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="19" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="20" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="21" wangid="1,0,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
