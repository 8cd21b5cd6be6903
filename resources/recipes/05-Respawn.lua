-- Puts it back at its start once it has fallen this far.
local HERO = $BODY
local FALL = 10 -- m
local x, y
local falls = 0

function onStart()
  x, y = assert(body(HERO), "name a body in HERO").x, body(HERO).y
end

function onStep()
  local hero = body(HERO)
  if hero and hero.y < y - FALL then
    hero.x, hero.y, hero.angle = x, y, 0
    hero.vx, hero.vy, hero.spin = 0, 0, 0
    falls = falls + 1
    show("falls", falls)
  end
end
