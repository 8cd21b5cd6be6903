-- Also: onSeparate(a, b) and onKey(key, down).

function onStart()
end

function onStep(seconds)
  show("time", time())
end

function onContact(a, b, impulse)
end
