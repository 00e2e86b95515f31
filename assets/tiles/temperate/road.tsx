<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Road" tilewidth="64" tileheight="64" tilecount="72" columns="12">
 <properties>
  <property name="wartable_sheet" value="road" />
  <property name="wartable_look" value="temperate" />
 </properties>
 <image source="road.png" width="768" height="384" />
 <tile id="0" type="road" />
 <tile id="1" type="road" />
 <tile id="2" type="road" />
 <tile id="3" type="road" />
 <tile id="4" type="road" />
 <tile id="5" type="road" />
 <tile id="6" type="road" />
 <tile id="7" type="road" />
 <tile id="8" type="road" />
 <tile id="9" type="road" />
 <tile id="10" type="road" />
 <tile id="11" type="road" />
 <tile id="12" type="road" />
 <tile id="13" type="road" />
 <tile id="14" type="road" />
 <tile id="15" type="road" />
 <tile id="16" type="road" />
 <tile id="17" type="road" />
 <tile id="18" type="road" />
 <tile id="19" type="road" />
 <tile id="20" type="road" />
 <tile id="21" type="road" />
 <tile id="22" type="road" />
 <tile id="23" type="road" />
 <tile id="24" type="road" />
 <tile id="25" type="road" />
 <tile id="26" type="road" />
 <tile id="27" type="road" />
 <tile id="28" type="road" />
 <tile id="29" type="road" />
 <tile id="30" type="road" />
 <tile id="31" type="road" />
 <tile id="32" type="road" />
 <tile id="33" type="road" />
 <tile id="34" type="road" />
 <tile id="35" type="road" />
 <tile id="36" type="road" />
 <tile id="37" type="road" />
 <tile id="38" type="road" />
 <tile id="39" type="road" />
 <tile id="40" type="road" />
 <tile id="41" type="road" />
 <tile id="42" type="road" />
 <tile id="43" type="road" />
 <tile id="44" type="road" />
 <tile id="45" type="road" />
 <tile id="46" type="road" />
 <tile id="47" type="road" />
 <tile id="48" type="road" />
 <tile id="49" type="road" />
 <tile id="50" type="road" />
 <wangsets>
  <wangset name="Road" type="edge" tile="-1">
   <wangcolor name="Road" color="#c6af7d" tile="-1" probability="1" />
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
