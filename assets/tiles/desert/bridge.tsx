<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Bridge" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="bridge" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="bridge.png" width="768" height="128" />
 <tile id="0" type="bridge" />
 <tile id="1" type="bridge" />
 <tile id="2" type="bridge" />
 <tile id="3" type="bridge" />
 <tile id="4" type="bridge" />
 <tile id="5" type="bridge" />
 <tile id="6" type="bridge" />
 <tile id="7" type="bridge" />
 <tile id="8" type="bridge" />
 <tile id="9" type="bridge" />
 <tile id="10" type="bridge" />
 <tile id="11" type="bridge" />
 <tile id="12" type="bridge" />
 <tile id="13" type="bridge" />
 <tile id="14" type="bridge" />
 <tile id="15" type="bridge" />
 <tile id="16" type="bridge" />
 <tile id="17" type="bridge" />
 <tile id="18" type="bridge" />
 <tile id="19" type="bridge" />
 <tile id="20" type="bridge" />
 <tile id="21" type="bridge" />
 <tile id="22" type="bridge" />
 <wangsets>
  <wangset name="Bridge" type="edge" tile="-1">
   <wangcolor name="Bridge" color="#9e7c56" tile="-1" probability="1" />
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
