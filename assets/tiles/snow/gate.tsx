<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Gate" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="gate" />
  <property name="wartable_look" value="snow" />
 </properties>
 <image source="gate.png" width="768" height="128" />
 <tile id="0" type="gate" />
 <tile id="1" type="gate" />
 <tile id="2" type="gate" />
 <tile id="3" type="gate" />
 <tile id="4" type="gate" />
 <tile id="5" type="gate" />
 <tile id="6" type="gate" />
 <tile id="7" type="gate" />
 <tile id="8" type="gate" />
 <tile id="9" type="gate" />
 <tile id="10" type="gate" />
 <tile id="11" type="gate" />
 <tile id="12" type="gate" />
 <tile id="13" type="gate" />
 <tile id="14" type="gate" />
 <tile id="15" type="gate" />
 <tile id="16" type="gate" />
 <tile id="17" type="gate" />
 <tile id="18" type="gate" />
 <tile id="19" type="gate" />
 <tile id="20" type="gate" />
 <tile id="21" type="gate" />
 <tile id="22" type="gate" />
 <wangsets>
  <wangset name="Gate" type="edge" tile="-1">
   <wangcolor name="Gate" color="#9a8f84" tile="-1" probability="1" />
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
