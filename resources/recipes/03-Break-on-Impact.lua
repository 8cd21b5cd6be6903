-- A blow that changes its speed by more than this shatters it into four.
local GLASS = $BODY
local SPEED = 3 -- m/s

local function shatter(whole)
  local reach = (whole.radius or (whole.width or 1) / 2) / 2
  for i = 1, 4 do
    local turn = whole.angle + (i + 0.5) * math.pi / 2
    local dx, dy = math.cos(turn), math.sin(turn)
    local piece = spawn(whole, whole.x + 1.4 * reach * dx, whole.y + 1.4 * reach * dy)
    for _, size in ipairs({"radius", "width", "height"}) do
      if piece[size] then piece[size] = piece[size] / 2 end
    end
    piece.angle, piece.vx, piece.vy = whole.angle, whole.vx + 2 * dx, whole.vy + 2 * dy
  end
  whole:remove()
end

function onContact(a, b, impulse)
  local glass = body(GLASS)
  if (a == glass or b == glass) and not glass.template and impulse > SPEED * glass.mass then
    shatter(glass)
  end
end
