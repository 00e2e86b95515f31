<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Wall" tilewidth="64" tileheight="64" tilecount="72" columns="12">
 <properties>
  <property name="wartable_sheet" value="wall" />
  <property name="wartable_look" value="snow" />
 </properties>
 <image source="wall.png" width="768" height="384" />
 <tile id="0" type="wall" />
 <tile id="1" type="wall" />
 <tile id="2" type="wall" />
 <tile id="3" type="wall" />
 <tile id="4" type="wall" />
 <tile id="5" type="wall" />
 <tile id="6" type="wall" />
 <tile id="7" type="wall" />
 <tile id="8" type="wall" />
 <tile id="9" type="wall" />
 <tile id="10" type="wall" />
 <tile id="11" type="wall" />
 <tile id="12" type="wall" />
 <tile id="13" type="wall" />
 <tile id="14" type="wall" />
 <tile id="15" type="wall" />
 <tile id="16" type="wall" />
 <tile id="17" type="wall" />
 <tile id="18" type="wall" />
 <tile id="19" type="wall" />
 <tile id="20" type="wall" />
 <tile id="21" type="wall" />
 <tile id="22" type="wall" />
 <tile id="23" type="wall" />
 <tile id="24" type="wall" />
 <tile id="25" type="wall" />
 <tile id="26" type="wall" />
 <tile id="27" type="wall" />
 <tile id="28" type="wall" />
 <tile id="29" type="wall" />
 <tile id="30" type="wall" />
 <tile id="31" type="wall" />
 <tile id="32" type="wall" />
 <tile id="33" type="wall" />
 <tile id="34" type="wall" />
 <tile id="35" type="wall" />
 <tile id="36" type="wall" />
 <tile id="37" type="wall" />
 <tile id="38" type="wall" />
 <tile id="39" type="wall" />
 <tile id="40" type="wall" />
 <tile id="41" type="wall" />
 <tile id="42" type="wall" />
 <tile id="43" type="wall" />
 <tile id="44" type="wall" />
 <tile id="45" type="wall" />
 <tile id="46" type="wall" />
 <tile id="47" type="wall" />
 <tile id="48" type="wall" />
 <tile id="49" type="wall" />
 <tile id="50" type="wall" />
 <wangsets>
  <wangset name="Wall" type="edge" tile="-1">
   <wangcolor name="Wall" color="#969ba5" tile="-1" probability="1" />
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
