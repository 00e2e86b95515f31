<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Open gate" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="open gate" />
  <property name="wartable_look" value="snow" />
 </properties>
 <image source="open gate.png" width="768" height="128" />
 <tile id="0" type="open gate" />
 <tile id="1" type="open gate" />
 <tile id="2" type="open gate" />
 <tile id="3" type="open gate" />
 <tile id="4" type="open gate" />
 <tile id="5" type="open gate" />
 <tile id="6" type="open gate" />
 <tile id="7" type="open gate" />
 <tile id="8" type="open gate" />
 <tile id="9" type="open gate" />
 <tile id="10" type="open gate" />
 <tile id="11" type="open gate" />
 <tile id="12" type="open gate" />
 <tile id="13" type="open gate" />
 <tile id="14" type="open gate" />
 <tile id="15" type="open gate" />
 <tile id="16" type="open gate" />
 <tile id="17" type="open gate" />
 <tile id="18" type="open gate" />
 <tile id="19" type="open gate" />
 <tile id="20" type="open gate" />
 <tile id="21" type="open gate" />
 <tile id="22" type="open gate" />
 <wangsets>
  <wangset name="Open gate" type="edge" tile="-1">
   <wangcolor name="Open gate" color="#9d938a" tile="-1" probability="1" />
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
