-- Counts what reaches the goal. Make the goal a sensor, and things pass through it.
local GOAL = $BODY
local score = 0

function onStart()
  show("score", score)
end

function onContact(a, b)
  if a == body(GOAL) or b == body(GOAL) then
    score = score + 1
    show("score", score)
  end
end
