-- Up jumps while it touches something. Left and Right push it along.
local HERO = $BODY
local touching = 0

function onContact(a, b)
  if a == body(HERO) or b == body(HERO) then touching = touching + 1 end
end

function onSeparate(a, b)
  if a == body(HERO) or b == body(HERO) then touching = touching - 1 end
end

function onKey(key, down)
  if key == "Up" and down and touching > 0 then body(HERO).vy = 7 end
end

function onStep()
  local hero = body(HERO)
  if hero and keyDown("Left") then hero:push(-12 * hero.mass, 0) end
  if hero and keyDown("Right") then hero:push(12 * hero.mass, 0) end
end
