-- Keeps a pole upright by driving the cart that it is pinned to, and brings the cart home.
local POLE = $BODY
local CART = $BASE
local home, length
local speed = 0

function onStart()
  local pole, cart = body(POLE), body(CART)
  assert(pole and cart, "pin a pole to a cart, and name them in POLE and CART")
  home, length = cart.x, 1.2 * math.abs(pole.y - cart.y)
  cart.friction = 0
end

function onStep(seconds)
  local pole, cart = body(POLE), body(CART)
  local g = -world:get("gravity.y")
  local w = math.sqrt(g / length)
  local acceleration = -4.5 * (g * pole.angle + w * length * pole.spin)
    + w * w / 4 * (cart.x - home) + 1.5 * w * speed
  speed = speed + acceleration * seconds
  cart.vx = speed
  show("lean", math.deg(pole.angle))
end
