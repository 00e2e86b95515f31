<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Trench" tilewidth="64" tileheight="64" tilecount="72" columns="12">
 <properties>
  <property name="wartable_sheet" value="trench" />
  <property name="wartable_look" value="snow" />
 </properties>
 <image source="trench.png" width="768" height="384" />
 <tile id="0" type="trench" />
 <tile id="1" type="trench" />
 <tile id="2" type="trench" />
 <tile id="3" type="trench" />
 <tile id="4" type="trench" />
 <tile id="5" type="trench" />
 <tile id="6" type="trench" />
 <tile id="7" type="trench" />
 <tile id="8" type="trench" />
 <tile id="9" type="trench" />
 <tile id="10" type="trench" />
 <tile id="11" type="trench" />
 <tile id="12" type="trench" />
 <tile id="13" type="trench" />
 <tile id="14" type="trench" />
 <tile id="15" type="trench" />
 <tile id="16" type="trench" />
 <tile id="17" type="trench" />
 <tile id="18" type="trench" />
 <tile id="19" type="trench" />
 <tile id="20" type="trench" />
 <tile id="21" type="trench" />
 <tile id="22" type="trench" />
 <tile id="23" type="trench" />
 <tile id="24" type="trench" />
 <tile id="25" type="trench" />
 <tile id="26" type="trench" />
 <tile id="27" type="trench" />
 <tile id="28" type="trench" />
 <tile id="29" type="trench" />
 <tile id="30" type="trench" />
 <tile id="31" type="trench" />
 <tile id="32" type="trench" />
 <tile id="33" type="trench" />
 <tile id="34" type="trench" />
 <tile id="35" type="trench" />
 <tile id="36" type="trench" />
 <tile id="37" type="trench" />
 <tile id="38" type="trench" />
 <tile id="39" type="trench" />
 <tile id="40" type="trench" />
 <tile id="41" type="trench" />
 <tile id="42" type="trench" />
 <tile id="43" type="trench" />
 <tile id="44" type="trench" />
 <tile id="45" type="trench" />
 <tile id="46" type="trench" />
 <tile id="47" type="trench" />
 <tile id="48" type="trench" />
 <tile id="49" type="trench" />
 <tile id="50" type="trench" />
 <wangsets>
  <wangset name="Trench" type="edge" tile="-1">
   <wangcolor name="Trench" color="#757270" tile="-1" probability="1" />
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
