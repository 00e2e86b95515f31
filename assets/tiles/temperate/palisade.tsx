<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Palisade" tilewidth="64" tileheight="64" tilecount="72" columns="12">
 <properties>
  <property name="wartable_sheet" value="palisade" />
  <property name="wartable_look" value="temperate" />
 </properties>
 <image source="palisade.png" width="768" height="384" />
 <tile id="0" type="palisade" />
 <tile id="1" type="palisade" />
 <tile id="2" type="palisade" />
 <tile id="3" type="palisade" />
 <tile id="4" type="palisade" />
 <tile id="5" type="palisade" />
 <tile id="6" type="palisade" />
 <tile id="7" type="palisade" />
 <tile id="8" type="palisade" />
 <tile id="9" type="palisade" />
 <tile id="10" type="palisade" />
 <tile id="11" type="palisade" />
 <tile id="12" type="palisade" />
 <tile id="13" type="palisade" />
 <tile id="14" type="palisade" />
 <tile id="15" type="palisade" />
 <tile id="16" type="palisade" />
 <tile id="17" type="palisade" />
 <tile id="18" type="palisade" />
 <tile id="19" type="palisade" />
 <tile id="20" type="palisade" />
 <tile id="21" type="palisade" />
 <tile id="22" type="palisade" />
 <tile id="23" type="palisade" />
 <tile id="24" type="palisade" />
 <tile id="25" type="palisade" />
 <tile id="26" type="palisade" />
 <tile id="27" type="palisade" />
 <tile id="28" type="palisade" />
 <tile id="29" type="palisade" />
 <tile id="30" type="palisade" />
 <tile id="31" type="palisade" />
 <tile id="32" type="palisade" />
 <tile id="33" type="palisade" />
 <tile id="34" type="palisade" />
 <tile id="35" type="palisade" />
 <tile id="36" type="palisade" />
 <tile id="37" type="palisade" />
 <tile id="38" type="palisade" />
 <tile id="39" type="palisade" />
 <tile id="40" type="palisade" />
 <tile id="41" type="palisade" />
 <tile id="42" type="palisade" />
 <tile id="43" type="palisade" />
 <tile id="44" type="palisade" />
 <tile id="45" type="palisade" />
 <tile id="46" type="palisade" />
 <tile id="47" type="palisade" />
 <tile id="48" type="palisade" />
 <tile id="49" type="palisade" />
 <tile id="50" type="palisade" />
 <wangsets>
  <wangset name="Palisade" type="edge" tile="-1">
   <wangcolor name="Palisade" color="#796342" tile="-1" probability="1" />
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
