<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Battlement" tilewidth="64" tileheight="64" tilecount="48" columns="12">
 <properties>
  <property name="wartable_sheet" value="battlement" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="battlement.png" width="768" height="256" />
 <tile id="0" type="battlement" />
 <tile id="1" type="battlement" />
 <tile id="2" type="battlement" />
 <tile id="3" type="battlement" />
 <tile id="4" type="battlement" />
 <tile id="5" type="battlement" />
 <tile id="6" type="battlement" />
 <tile id="7" type="battlement" />
 <tile id="8" type="battlement" />
 <tile id="9" type="battlement" />
 <tile id="10" type="battlement" />
 <tile id="11" type="battlement" />
 <tile id="12" type="battlement" />
 <tile id="13" type="battlement" />
 <tile id="14" type="battlement" />
 <tile id="15" type="battlement" />
 <tile id="16" type="battlement" />
 <tile id="17" type="battlement" />
 <tile id="18" type="battlement" />
 <tile id="19" type="battlement" />
 <tile id="20" type="battlement" />
 <tile id="21" type="battlement" />
 <tile id="22" type="battlement" />
 <tile id="23" type="battlement" />
 <tile id="24" type="battlement" />
 <tile id="25" type="battlement" />
 <tile id="26" type="battlement" />
 <tile id="27" type="battlement" />
 <tile id="28" type="battlement" />
 <tile id="29" type="battlement" />
 <tile id="30" type="battlement" />
 <tile id="31" type="battlement" />
 <tile id="32" type="battlement" />
 <tile id="33" type="battlement" />
 <tile id="34" type="battlement" />
 <tile id="35" type="battlement" />
 <tile id="36" type="battlement" />
 <tile id="37" type="battlement" />
 <tile id="38" type="battlement" />
 <tile id="39" type="battlement" />
 <tile id="40" type="battlement" />
 <tile id="41" type="battlement" />
 <tile id="42" type="battlement" />
 <tile id="43" type="battlement" />
 <tile id="44" type="battlement" />
 <tile id="45" type="battlement" />
 <tile id="46" type="battlement" />
 <wangsets>
  <wangset name="Battlement" type="edge" tile="-1">
   <wangcolor name="Battlement" color="#bba581" tile="-1" probability="1" />
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="26" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="27" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="28" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="30" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="31" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="33" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="38" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="39" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="40" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="41" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="43" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="44" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="45" wangid="1,0,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
