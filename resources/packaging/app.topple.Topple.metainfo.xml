<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.topple.Topple</id>
  <name>Topple</name>
  <summary>Sandbox and state editor for 2D physics</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Topple is a sandbox for two-dimensional physics in which every value can be seen and edited while the scene runs.
    </p>
    <ul>
      <li>Draw bodies, join them, and drive motors from the keyboard</li>
      <li>Rewind a run, or save any moment and resume it exactly</li>
      <li>Plot energy, speed and forces</li>
      <li>Exchange scenes with Matter.js and R.U.B.E., and states with ammo.js</li>
      <li>Let anyone with a browser watch</li>
    </ul>
  </description>
  <launchable type="desktop-id">topple.desktop</launchable>
  <provides>
    <binary>topple</binary>
    <mediatype>application/x-topple+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
