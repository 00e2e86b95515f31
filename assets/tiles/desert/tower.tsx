<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Tower" tilewidth="64" tileheight="64" tilecount="24" columns="12">
 <properties>
  <property name="wartable_sheet" value="tower" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="tower.png" width="768" height="128" />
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
 <wangsets>
  <wangset name="Tower" type="corner" tile="-1">
   <wangcolor name="Tower" color="#a38867" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="22" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
