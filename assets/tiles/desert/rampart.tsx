<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Rampart" tilewidth="64" tileheight="64" tilecount="72" columns="12">
 <properties>
  <property name="wartable_sheet" value="rampart" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="rampart.png" width="768" height="384" />
 <tile id="0" type="rampart" />
 <tile id="1" type="rampart" />
 <tile id="2" type="rampart" />
 <tile id="3" type="rampart" />
 <tile id="4" type="rampart" />
 <tile id="5" type="rampart" />
 <tile id="6" type="rampart" />
 <tile id="7" type="rampart" />
 <tile id="8" type="rampart" />
 <tile id="9" type="rampart" />
 <tile id="10" type="rampart" />
 <tile id="11" type="rampart" />
 <tile id="12" type="rampart" />
 <tile id="13" type="rampart" />
 <tile id="14" type="rampart" />
 <tile id="15" type="rampart" />
 <tile id="16" type="rampart" />
 <tile id="17" type="rampart" />
 <tile id="18" type="rampart" />
 <tile id="19" type="rampart" />
 <tile id="20" type="rampart" />
 <tile id="21" type="rampart" />
 <tile id="22" type="rampart" />
 <tile id="23" type="rampart" />
 <tile id="24" type="rampart" />
 <tile id="25" type="rampart" />
 <tile id="26" type="rampart" />
 <tile id="27" type="rampart" />
 <tile id="28" type="rampart" />
 <tile id="29" type="rampart" />
 <tile id="30" type="rampart" />
 <tile id="31" type="rampart" />
 <tile id="32" type="rampart" />
 <tile id="33" type="rampart" />
 <tile id="34" type="rampart" />
 <tile id="35" type="rampart" />
 <tile id="36" type="rampart" />
 <tile id="37" type="rampart" />
 <tile id="38" type="rampart" />
 <tile id="39" type="rampart" />
 <tile id="40" type="rampart" />
 <tile id="41" type="rampart" />
 <tile id="42" type="rampart" />
 <tile id="43" type="rampart" />
 <tile id="44" type="rampart" />
 <tile id="45" type="rampart" />
 <tile id="46" type="rampart" />
 <tile id="47" type="rampart" />
 <tile id="48" type="rampart" />
 <tile id="49" type="rampart" />
 <tile id="50" type="rampart" />
 <wangsets>
  <wangset name="Rampart" type="edge" tile="-1">
   <wangcolor name="Rampart" color="#a37f57" tile="-1" probability="1" />
   <wangtile tileid="13" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="16" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="17" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="21" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="22" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="23" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="24" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="26" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="27" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="36" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="37" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="39" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="40" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="41" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="42" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="46" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="47" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
