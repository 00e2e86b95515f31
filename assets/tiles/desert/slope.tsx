<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Slope" tilewidth="64" tileheight="64" tilecount="84" columns="12">
 <properties>
  <property name="wartable_sheet" value="slope" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="slope.png" width="768" height="448" />
 <wangsets>
  <wangset name="Slope" type="corner" tile="-1">
   <wangcolor name="Slope" color="#a78c72" tile="-1" probability="1" />
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="41" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="43" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="44" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="49" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="50" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="52" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="53" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="68" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="71" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="76" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="77" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="79" wangid="0,1,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
