<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="outdoors" tilewidth="16" tileheight="16" tilecount="540" columns="20">
 <image source="../art/tiles/outdoors.png" width="320" height="432" />
 <tile id="181">
  <animation>
   <frame tileid="181" duration="280" />
   <frame tileid="201" duration="280" />
   <frame tileid="221" duration="280" />
   <frame tileid="241" duration="280" />
  </animation>
 </tile>
 <tile id="182">
  <animation>
   <frame tileid="182" duration="280" />
   <frame tileid="202" duration="280" />
   <frame tileid="222" duration="280" />
   <frame tileid="242" duration="280" />
  </animation>
 </tile>
 <tile id="183">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="183" duration="280" />
   <frame tileid="203" duration="280" />
   <frame tileid="223" duration="280" />
   <frame tileid="243" duration="280" />
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="280" />
   <frame tileid="204" duration="280" />
   <frame tileid="224" duration="280" />
   <frame tileid="244" duration="280" />
  </animation>
 </tile>
 <tile id="185">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="185" duration="280" />
   <frame tileid="205" duration="280" />
   <frame tileid="225" duration="280" />
   <frame tileid="245" duration="280" />
  </animation>
 </tile>
 <tile id="186">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="186" duration="280" />
   <frame tileid="206" duration="280" />
   <frame tileid="226" duration="280" />
   <frame tileid="246" duration="280" />
  </animation>
 </tile>
 <tile id="187">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="187" duration="280" />
   <frame tileid="207" duration="280" />
   <frame tileid="227" duration="280" />
   <frame tileid="247" duration="280" />
  </animation>
 </tile>
 <tile id="188">
  <animation>
   <frame tileid="188" duration="280" />
   <frame tileid="208" duration="280" />
   <frame tileid="228" duration="280" />
   <frame tileid="248" duration="280" />
  </animation>
 </tile>
 <tile id="189">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="189" duration="280" />
   <frame tileid="209" duration="280" />
   <frame tileid="229" duration="280" />
   <frame tileid="249" duration="280" />
  </animation>
 </tile>
 <tile id="190">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="190" duration="280" />
   <frame tileid="210" duration="280" />
   <frame tileid="230" duration="280" />
   <frame tileid="250" duration="280" />
  </animation>
 </tile>
 <tile id="191">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="191" duration="280" />
   <frame tileid="211" duration="280" />
   <frame tileid="231" duration="280" />
   <frame tileid="251" duration="280" />
  </animation>
 </tile>
 <tile id="192">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="192" duration="280" />
   <frame tileid="212" duration="280" />
   <frame tileid="232" duration="280" />
   <frame tileid="252" duration="280" />
  </animation>
 </tile>
 <tile id="193">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="193" duration="280" />
   <frame tileid="213" duration="280" />
   <frame tileid="233" duration="280" />
   <frame tileid="253" duration="280" />
  </animation>
 </tile>
 <tile id="194">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="194" duration="280" />
   <frame tileid="214" duration="280" />
   <frame tileid="234" duration="280" />
   <frame tileid="254" duration="280" />
  </animation>
 </tile>
 <tile id="195">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="195" duration="280" />
   <frame tileid="215" duration="280" />
   <frame tileid="235" duration="280" />
   <frame tileid="255" duration="280" />
  </animation>
 </tile>
 <tile id="196">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="196" duration="280" />
   <frame tileid="216" duration="280" />
   <frame tileid="236" duration="280" />
   <frame tileid="256" duration="280" />
  </animation>
 </tile>
 <tile id="197">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="197" duration="280" />
   <frame tileid="217" duration="280" />
   <frame tileid="237" duration="280" />
   <frame tileid="257" duration="280" />
  </animation>
 </tile>
 <tile id="198">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="198" duration="280" />
   <frame tileid="218" duration="280" />
   <frame tileid="238" duration="280" />
   <frame tileid="258" duration="280" />
  </animation>
 </tile>
 <tile id="199">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="199" duration="280" />
   <frame tileid="219" duration="280" />
   <frame tileid="239" duration="280" />
   <frame tileid="259" duration="280" />
  </animation>
 </tile>
 <tile id="263">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="269">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="384">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="391">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="392">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="396">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="401">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="403">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="404">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="405">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="406">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="407">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="408">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="409">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="423">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="424">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="425">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="427">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="428">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="431">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="432">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="434">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="456">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="473">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="474">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="475">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="476">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="480">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="481">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="482">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="483">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="484">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="493">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="494">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="495">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="496">
  <properties>
   <property name="blocks" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="grass" type="corner" tile="55">
   <wangcolor name="grass" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="40" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="41" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="42" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="43" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="44" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="45" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="46" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="47" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="48" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="49" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="50" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="51" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="52" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="53" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="56" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="57" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="58" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="59" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="moss" type="corner" tile="75">
   <wangcolor name="moss" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="60" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="61" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="62" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="63" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="64" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="65" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="66" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="67" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="68" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="69" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="70" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="71" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="72" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="73" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="74" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="75" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="76" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="path" type="corner" tile="95">
   <wangcolor name="path" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="80" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="81" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="82" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="83" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="84" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="85" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="86" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="87" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="88" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="89" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="90" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="91" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="92" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="93" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="94" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="97" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="98" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="99" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="trail" type="corner" tile="115">
   <wangcolor name="trail" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="100" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="101" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="102" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="103" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="104" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="105" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="106" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="107" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="108" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="109" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="110" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="111" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="112" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="113" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="114" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="115" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="116" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="117" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="118" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="soil" type="corner" tile="135">
   <wangcolor name="soil" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="120" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="121" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="122" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="123" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="124" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="125" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="126" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="127" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="128" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="129" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="130" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="131" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="132" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="133" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="134" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="136" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="137" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="138" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="cobbles" type="corner" tile="155">
   <wangcolor name="cobbles" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="140" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="141" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="142" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="143" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="144" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="145" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="146" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="147" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="148" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="149" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="150" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="151" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="152" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="153" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="154" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="155" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="156" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="157" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="158" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="shore" type="corner" tile="175">
   <wangcolor name="shore" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="160" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="161" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="162" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="163" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="164" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="165" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="166" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="167" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="168" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="169" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="170" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="171" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="172" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="173" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="178" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="179" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="water" type="corner" tile="195">
   <wangcolor name="water" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="180" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="181" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="182" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="183" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="184" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="185" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="186" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="187" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="188" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="189" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="190" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="191" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="192" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="193" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="194" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="195" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="196" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="197" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="198" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="199" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="cliff_face" type="corner" tile="275">
   <wangcolor name="cliff_face" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="260" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="261" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="262" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="263" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="264" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="265" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="266" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="267" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="268" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="269" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="270" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="271" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="272" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="273" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="274" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="275" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="276" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="277" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="278" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="279" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="cliff_top" type="corner" tile="295">
   <wangcolor name="cliff_top" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="280" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="281" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="282" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="283" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="284" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="285" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="286" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="287" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="288" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="289" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="290" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="291" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="292" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="293" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="294" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="295" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="296" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="297" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="298" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="299" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="undergrowth" type="corner" tile="315">
   <wangcolor name="undergrowth" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="300" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="301" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="302" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="303" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="304" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="305" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="306" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="307" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="308" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="309" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="310" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="311" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="312" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="313" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="314" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="315" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="316" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="317" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="318" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="319" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="canopy" type="corner" tile="335">
   <wangcolor name="canopy" color="#f6a544" tile="-1" probability="1" />
   <wangcolor name="clear" color="#453558" tile="-1" probability="1" />
   <wangtile tileid="320" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="321" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="322" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="323" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="324" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="325" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="326" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="327" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="328" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="329" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="330" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="331" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="332" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="333" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="334" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="335" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="336" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="337" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="338" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="339" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
