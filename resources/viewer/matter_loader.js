// Builds what Topple exports for Matter.js, and moves it with the stream. It imports nothing: pass it your Matter.

/** @typedef {any} Matter The matter-js module, version 0.19 or later. */
/** @typedef {any} MatterBody */
/** @typedef {Record<string, any>} Saved One body or constraint of an export. */

const ROW_LENGTH = 7;

/** @type {(Matter: Matter, saved: Saved) => MatterBody} */
function build(Matter, { type, x, y, width, height, radius, vertices, parts, angle = 0, ...settings }) {
  const { Bodies, Body } = Matter;
  let body;
  if (type === "rectangle") body = Bodies.rectangle(x, y, width, height);
  else if (type === "circle") body = Bodies.circle(x, y, radius);
  else if (type === "polygon") body = Body.create({ position: { x, y }, vertices });
  else if (type === "compound") body = Body.create({ parts: parts.map((/** @type {Saved} */ part) => build(Matter, part)) });
  else throw new TypeError(`Topple exports no body of type ${type}`);

  // Parts arrive already turned.
  if (parts) body.angle = body.anglePrev = angle;
  else Body.setAngle(body, angle);
  const { isStatic, isSleeping, mass, inertia, render, ...rest } = settings;
  if (isStatic) Body.setStatic(body, true);
  if (mass) Body.setMass(body, mass);
  if (inertia !== undefined) Body.setInertia(body, inertia ?? Infinity);
  Object.assign(body.render, render, { sprite: { ...body.render.sprite, ...render?.sprite } });
  Body.set(body, rest);
  if (isSleeping) Matter.Sleeping.set(body, true);
  return body;
}

/**
 * Adds an export to the engine's world, and takes over its gravity.
 * @param {Matter} Matter
 * @param {any} engine
 * @param {Saved[] | {bodies: Saved[], constraints?: Saved[], gravity?: object}} state It is not changed.
 * @returns {Map<number, MatterBody>} By Topple's ids, which the bodies keep unless the world already uses them.
 */
export function load(Matter, engine, state) {
  const { bodies, constraints = [], gravity } = JSON.parse(JSON.stringify(Array.isArray(state) ? { bodies: state } : state));
  // Matter.js tells contacts apart by the ids of parts, so those that it hands out must lie beyond the export's.
  for (const { id } of bodies) while (Matter.Common.nextId() < id);
  const present = Matter.Composite.allBodies(engine.world).flatMap((/** @type {MatterBody} */ body) => body.parts);
  const taken = new Set(present.map((/** @type {MatterBody} */ part) => part.id));

  const byId = new Map();
  for (const { id, ...saved } of bodies) {
    const body = build(Matter, saved);
    if (id !== undefined && !taken.has(id)) body.id = id;
    // Otherwise nothing would wake it.
    if (body.isSleeping) engine.enableSleeping = true;
    byId.set(id ?? body.id, body);
  }
  const links = constraints.map((/** @type {Saved} */ saved) =>
    Matter.Constraint.create({ ...saved, bodyA: byId.get(saved.bodyA), bodyB: byId.get(saved.bodyB) }),
  );
  Object.assign(engine.gravity, gravity);
  Matter.Composite.add(engine.world, [...byId.values(), ...links]);
  return byId;
}

/**
 * Applies one message of a plain stream in Matter.js units, whose rows place centres.
 * @param {Matter} Matter
 * @param {Map<number, MatterBody>} bodies As `load` returns them.
 * @param {ArrayBuffer | string} message
 */
export function follow({ Body }, bodies, message) {
  const values = typeof message === "string" ? JSON.parse(message).flat() : new Float32Array(message);
  for (let i = 0; i < values.length; i += ROW_LENGTH) {
    const [id, x, y, angle, vx, vy, spin] = values.slice(i, i + ROW_LENGTH);
    const body = bodies.get(id);
    if (!body) continue;
    Body.setPosition(body, { x, y });
    Body.setAngle(body, angle);
    Body.setVelocity(body, { x: vx, y: vy });
    Body.setAngularVelocity(body, spin);
  }
}
