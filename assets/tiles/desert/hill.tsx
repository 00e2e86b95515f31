<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Hill" tilewidth="64" tileheight="64" tilecount="120" columns="12">
 <properties>
  <property name="wartable_sheet" value="hill" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="hill.png" width="768" height="640" />
 <wangsets>
  <wangset name="Hill" type="corner" tile="-1">
   <wangcolor name="Hill" color="#ccb58d" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="2" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="3" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="22" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="36" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="38" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="42" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="59" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="63" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="83" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="84" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="85" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="87" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
