<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="Broad road" tilewidth="64" tileheight="64" tilecount="36" columns="12">
 <properties>
  <property name="wartable_sheet" value="broad road" />
  <property name="wartable_look" value="desert" />
 </properties>
 <image source="broad road.png" width="768" height="192" />
 <wangsets>
  <wangset name="Broad road" type="corner" tile="-1">
   <wangcolor name="Broad road" color="#b38e60" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="2" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="4" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="6" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="7" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="8" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="9" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="10" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="11" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="12" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="13" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="14" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="15" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="18" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="19" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="20" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="22" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="23" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="24" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="26" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="27" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="28" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="29" wangid="0,1,0,0,0,0,0,0" />
  </wangset>
 </wangsets>
</tileset>
