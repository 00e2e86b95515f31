<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Building" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="building" />
  <property name="wartable_look" value="temperate" />
 </properties>
 <image source="building.png" width="768" height="128" />
 <tile id="0" type="building" />
 <tile id="1" type="building" />
 <tile id="2" type="building" />
 <tile id="3" type="building" />
 <tile id="4" type="building" />
 <tile id="5" type="building" />
 <tile id="6" type="building" />
 <tile id="7" type="building" />
 <tile id="8" type="building" />
 <tile id="9" type="building" />
 <tile id="10" type="building" />
 <tile id="11" type="building" />
 <tile id="12" type="building" />
 <tile id="13" type="building" />
 <tile id="14" type="building" />
 <tile id="15" type="building" />
 <tile id="16" type="building" />
 <tile id="17" type="building" />
 <tile id="18" type="building" />
 <tile id="19" type="building" />
 <tile id="20" type="building" />
 <tile id="21" type="building" />
 <tile id="22" type="building" />
 <tile id="23" type="building" />
 <wangsets>
  <wangset name="Building" type="corner" tile="-1">
   <wangcolor name="Building" color="#7d5f4d" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="22" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
