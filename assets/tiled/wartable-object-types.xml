<?xml version='1.0' encoding='UTF-8'?>
<objecttypes>
 <objecttype name="unit" color="#ffd45e">
  <property name="template" type="string" propertytype="template choice" default="" />
  <property name="side" type="string" default="" />
  <property name="troops" type="string" default="" />
  <property name="width" type="string" default="" />
  <property name="spacing" type="string" propertytype="spacing choice" default="normal" />
  <property name="mounted" type="bool" default="false" />
  <property name="travel" type="string" propertytype="travel choice" default="foot" />
  <property name="ladders" type="bool" default="false" />
  <property name="hidden" type="bool" default="false" />
  <property name="size" type="int" default="0" />
  <property name="drill" type="string" propertytype="drill choice" default="average" />
  <property name="might" type="int" default="0" />
  <property name="defense" type="string" default="" />
  <property name="soak" type="string" default="" />
 </objecttype>
 <objecttype name="terrain" color="#92d87c">
  <property name="terrain" type="string" propertytype="terrain choice" default="" />
 </objecttype>
 <objecttype name="deploy" color="#3d7fe0">
  <property name="side" type="string" default="" />
 </objecttype>
 <objecttype name="zone" color="#f2efe7">
  <property name="secret" type="bool" default="false" />
 </objecttype>
 <objecttype name="label" color="#f2efe7">
  <property name="secret" type="bool" default="false" />
 </objecttype>
 <objecttype name="open" color="#8ea062">
  <property name="movement" type="string" propertytype="movement choice" default="normal" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="road" color="#d0b886">
  <property name="movement" type="string" propertytype="movement choice" default="normal" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="bridge" color="#ac7c48">
  <property name="movement" type="string" propertytype="movement choice" default="normal" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="rough" color="#a49668">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="marsh" color="#5c8270">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="ford" color="#8abecc">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="ruins" color="#a69ca0">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="light" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="forest" color="#306036">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="light" />
  <property name="blocks_sight" type="bool" default="true" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="trench" color="#604832">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="heavy" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="palisade" color="#8e5c2e">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="heavy" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="rampart" color="#baa054">
  <property name="movement" type="string" propertytype="movement choice" default="difficult" />
  <property name="cover" type="string" propertytype="cover choice" default="heavy" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="1" />
 </objecttype>
 <objecttype name="water" color="#3a70ac">
  <property name="movement" type="string" propertytype="movement choice" default="impassable" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="cliff" color="#685c56">
  <property name="movement" type="string" propertytype="movement choice" default="impassable" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="false" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="wall" color="#3a3a44">
  <property name="movement" type="string" propertytype="movement choice" default="impassable" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="true" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="building" color="#9e4a3a">
  <property name="movement" type="string" propertytype="movement choice" default="impassable" />
  <property name="cover" type="string" propertytype="cover choice" default="none" />
  <property name="blocks_sight" type="bool" default="true" />
  <property name="elevation" type="int" default="0" />
 </objecttype>
 <objecttype name="battlement" color="#80808c" />
 <objecttype name="stairs" color="#b0acaa" />
 <objecttype name="gate" color="#683e1c">
  <property name="side" type="string" default="" />
  <property name="open" type="bool" default="false" />
 </objecttype>
 <objecttype name="open gate" color="#c8a670">
  <property name="side" type="string" default="" />
  <property name="open" type="bool" default="true" />
 </objecttype>
</objecttypes>
