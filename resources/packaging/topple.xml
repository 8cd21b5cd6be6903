<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-topple+json">
    <comment>Topple scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="topple"/>
    <glob pattern="*.topple.json" weight="60"/>
    <magic priority="60">
      <match type="string" offset="0:16" value="&quot;format&quot;: &quot;topple&quot;"/>
    </magic>
  </mime-type>
</mime-info>
