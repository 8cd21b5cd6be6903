// Builds what Topple exports for planck.js. It imports nothing: pass it your planck.

/** @typedef {any} Planck The planck module, version 1. */
/** @typedef {Record<string, any>} Saved One body, fixture, joint or image of an export. */

/**
 * Bodies, fixtures and joints have their `name` and `custom` properties as user data. A body's also has its `color`,
 * `order` and whether it is `hidden`, and a filled chain's has the outline of its `ground`.
 * @typedef {object} Level
 * @property {any} world
 * @property {Map<number, any>} bodies By Topple's ids.
 * @property {Map<number, any>} joints
 * @property {Saved[]} images From the back. Each has its `body` (null for a backdrop) and a `url` for an Image.
 * @property {Record<string, any>} custom The world's properties.
 * @property {string[]} layers The names of the filter bits, from the lowest.
 * @property {(name: string) => any} body The first of that name.
 * @property {(name: string) => any} joint
 * @property {() => void} step Takes one step as Topple does.
 */

/** @type {(planck: Planck, fixture: Saved) => any} */
function shapeOf(planck, { type, center, radius, vertices }) {
  if (type === "circle") return new planck.Circle(center, radius);
  return type === "polygon" ? new planck.Polygon(vertices) : new planck.Chain(vertices, type === "loop");
}

/** @type {(planck: Planck, world: any, saved: Saved) => any} */
function buildBody(planck, world, { fixtures, massData, ...definition }) {
  const body = world.createBody(definition);
  for (const fixture of fixtures) body.createFixture(shapeOf(planck, fixture), fixture);
  if (massData) body.setMassData(massData);
  // Moving the centre of mass has changed the velocity, which the export gives for that centre.
  if (definition.awake) body.setLinearVelocity(definition.linearVelocity);
  return body;
}

/**
 * @param {Planck} planck
 * @param {Saved} level The parsed export. It is not changed.
 * @param {any} [world] To add to. Without one, a new world gets the level's gravity and settings.
 * @returns {Level}
 */
export function load(planck, level, world) {
  if (level?.format !== "topple-planck" || level.version !== 1) {
    throw new TypeError("This is no export for planck.js; make one with `topple convert IN OUT --to planck`");
  }
  const saved = JSON.parse(JSON.stringify({ ...level, pictures: undefined }));
  world ??= new planck.World(saved.world);
  const bodies = new Map();
  for (const body of saved.bodies) bodies.set(body.userData.id, buildBody(planck, world, body));

  /** @type {any} */
  let ground;
  /** @param {number | null} id */
  const endOf = (id) => (id === null ? (ground ??= world.createBody()) : bodies.get(id));
  const joints = new Map();
  for (const { type, bodyA, bodyB, joint1, joint2, ...rest } of saved.joints) {
    const Joint = planck[`${type[0].toUpperCase()}${type.slice(1)}Joint`];
    const ends = { bodyA: endOf(bodyA), bodyB: endOf(bodyB), joint1: joints.get(joint1), joint2: joints.get(joint2) };
    joints.set(rest.userData.id, world.createJoint(new Joint({ ...rest, ...ends })));
  }

  /** @type {(items: Map<number, any>) => (name: string) => any} */
  const finder = (items) => (name) => [...items.values()].find((item) => item.getUserData().name === name);
  const images = saved.images.map((/** @type {Saved} */ { picture, ...image }) => ({
    ...image,
    body: bodies.get(image.body) ?? null,
    url: level.pictures[picture] ?? image.file,
  }));
  const step = () => world.step(...saved.step);
  const { custom, layers } = saved;
  return { world, bodies, joints, images, custom, layers, body: finder(bodies), joint: finder(joints), step };
}
