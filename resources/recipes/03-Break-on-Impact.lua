-- A blow that changes its speed by more than this breaks it, and the fragments are counted.
-- For breaking alone, no script is needed: type a number into the body's "Shatters at".
local GLASS = $BODY
local SPEED = 3 -- m/s
local pieces = 0

function onContact(a, b, impulse)
  local glass = body(GLASS)
  if glass and (a == glass or b == glass) and impulse > SPEED * glass.mass then
    pieces = pieces + #glass:shatter()
    show("Fragments", pieces)
  end
end
