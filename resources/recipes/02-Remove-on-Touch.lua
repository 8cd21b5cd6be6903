-- Removes each dynamic body that touches this one.
local TRAP = $BODY

function onContact(a, b)
  if b == body(TRAP) then a, b = b, a end
  if a == body(TRAP) and b.type == "dynamic" then
    b:remove()
  end
end
