// Lets Topple attach to a Matter.js or planck.js world. This module imports nothing, so it can be copied into a game.
// docs/debugging.md describes its use and its messages.

/**
 * @typedef {object} ProbeOptions
 * @property {any} [WebSocketServer] The class of the package "ws". Node needs it, and a browser does not.
 * @property {number} [port] The default is 8787.
 *
 * @typedef {object} Adapter What the probe needs of an engine. Bodies and joints are the engine's own objects.
 * @property {string} format
 * @property {() => any[]} bodies
 * @property {() => any[]} joints
 * @property {(item: any) => number} idOf
 * @property {(body: any) => number[]} rowOf
 * @property {(body: any) => boolean} isAsleep
 * @property {(body: any, row: number[]) => void} setRow
 * @property {(joint: any) => any[]} partsOf The bodies and joints that must be described along with a joint.
 * @property {(item: any) => unknown[]} signatureOf It changes when the item must be described again.
 * @property {() => unknown[]} worldSignature
 * @property {(bodies: any[], joints: any[]) => object} describe
 * @property {(step: (take: () => void, seconds: number) => void) => () => void} intercept Returns what undoes it.
 */

const DEFAULT_PORT = 8787;
const REDIAL_MILLISECONDS = 2000;
/** A client that is this far behind is dropped, so that it cannot fill the game's memory. */
const MOST_BUFFERED_BYTES = 64 << 20;

/** @param {unknown[] | undefined} a @param {unknown[]} b */
const isSame = (a, b) => a !== undefined && a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

/** Serves the attached clients. While there are none, the engine is as the game made it. */
class Probe {
  /** @param {Adapter} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Set<WebSocket>} */
    this.sockets = new Set();
    /** @type {Map<object, unknown[]>} */
    this.described = new Map();
    /** @type {unknown[] | undefined} */
    this.world = undefined;
    /** @type {number[]} */
    this.asleep = [];
    this.paused = false;
    this.stepsOrdered = 0;
    this.rate = 0;
    this.release = () => {};
  }

  /** @param {WebSocket} socket */
  add(socket) {
    if (this.sockets.size === 0) this.release = this.engine.intercept((take, seconds) => this.step(take, seconds));
    this.sockets.add(socket);
    socket.onclose = () => this.remove(socket);
    socket.onerror = () => {};
    socket.onmessage = (event) => this.guarded(() => this.obey(JSON.parse(event.data)));
    this.described.clear();
    this.world = undefined;
    this.asleep = [];
    this.guarded(() => this.sendFrame());
  }

  /** @param {WebSocket} socket */
  remove(socket) {
    if (!this.sockets.delete(socket) || this.sockets.size > 0) return;
    this.release();
    this.described.clear();
    this.paused = false;
    this.stepsOrdered = 0;
  }

  /** A fault in the probe must not end the game. @param {() => void} work */
  guarded(work) {
    try {
      work();
    } catch (error) {
      console.warn("Topple's probe:", error);
    }
  }

  /** @param {() => void} take @param {number} seconds */
  step(take, seconds) {
    if (this.paused && this.stepsOrdered === 0) return;
    this.stepsOrdered = Math.max(0, this.stepsOrdered - 1);
    take();
    if (seconds > 0 && Math.abs(this.rate * seconds - 1) > 0.2) {
      this.rate = 1 / seconds;
      this.world = undefined;
    }
    this.guarded(() => this.sendFrame());
  }

  /** @param {{pause?: boolean, step?: number, state?: number[][]}} order */
  obey(order) {
    let missing = 0;
    if (order.state) {
      const bodies = new Map(this.engine.bodies().map((body) => [this.engine.idOf(body), body]));
      for (const [id, ...row] of order.state) {
        if (!bodies.has(id)) missing += 1;
        else if (row.length === 6 && row.every(Number.isFinite)) this.setRow(bodies.get(id), row);
      }
      this.sendFrame();
    }
    this.paused = order.step ? true : (order.pause ?? this.paused);
    this.stepsOrdered = order.step ? this.stepsOrdered + 1 : this.paused ? this.stepsOrdered : 0;
    this.send(JSON.stringify({ probe: 1, paused: this.paused, missing }));
  }

  /** Rows have seven digits, so a body that is where the row says keeps its own. @param {any} body @param {number[]} row */
  setRow(body, row) {
    const isThere = this.engine.rowOf(body).every((value, i) => Math.abs(value - row[i]) <= 1e-6 * (1 + Math.abs(row[i])));
    if (!isThere) this.engine.setRow(body, row);
  }

  sendFrame() {
    const bodies = this.engine.bodies();
    this.sendChanges(bodies, this.engine.joints());
    const asleep = bodies.filter(this.engine.isAsleep).map(this.engine.idOf);
    if (!isSame(this.asleep, asleep)) this.send(JSON.stringify({ probe: 1, asleep }));
    this.asleep = asleep;
    const rows = new Float32Array(7 * bodies.length);
    bodies.forEach((body, i) => {
      rows[7 * i] = this.engine.idOf(body);
      rows.set(this.engine.rowOf(body), 7 * i + 1);
    });
    this.send(rows.buffer);
  }

  /** @param {any[]} bodies @param {any[]} joints */
  sendChanges(bodies, joints) {
    const { engine } = this;
    const changed = new Set();
    const described = new Map();
    for (const item of [...bodies, ...joints]) {
      const signature = engine.signatureOf(item);
      if (!isSame(this.described.get(item), signature)) changed.add(item);
      described.set(item, signature);
    }
    this.described = described;
    const ids = joints.map(engine.idOf);
    const world = [...engine.worldSignature(), ...ids];
    if (changed.size === 0 && isSame(this.world, world)) return;
    this.world = world;
    for (const joint of joints.filter((each) => changed.has(each))) engine.partsOf(joint).forEach((part) => changed.add(part));
    const scene = engine.describe(
      bodies.filter((body) => changed.has(body)),
      joints.filter((joint) => changed.has(joint)),
    );
    this.send(JSON.stringify({ probe: 1, format: engine.format, rate: this.rate, paused: this.paused, joints: ids, scene }));
  }

  /** @param {string | ArrayBuffer} message */
  send(message) {
    for (const socket of this.sockets) {
      if (socket.bufferedAmount < MOST_BUFFERED_BYTES) socket.send(message);
      else this.drop(socket);
    }
  }

  /** @param {WebSocket} socket */
  drop(socket) {
    this.remove(socket);
    socket.close();
  }
}

/** Browsers name an origin and Topple does not, so no page can reach the game. @param {Probe} probe @param {any} Server @param {number} port */
function listen(probe, Server, port) {
  const verifyClient = (/** @type {{origin?: string}} */ { origin }) => !origin;
  const server = new Server({ host: "127.0.0.1", port, verifyClient });
  server.on("connection", (/** @type {WebSocket} */ socket) => probe.add(socket));
  server.on("error", (/** @type {Error} */ error) => console.warn("Topple's probe:", error.message));
  return () => server.close();
}

/** A published game never looks for a Topple on its players' machines. @param {Probe} probe @param {number} port */
function dial(probe, port) {
  if (!["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) return () => {};
  /** @type {WebSocket | undefined} */
  let socket;
  const tryAgain = () => {
    if (socket && socket.readyState !== WebSocket.CLOSED) return;
    const attempt = (socket = new WebSocket(`ws://127.0.0.1:${port}`));
    attempt.onopen = () => probe.add(attempt);
  };
  tryAgain();
  const timer = setInterval(tryAgain, REDIAL_MILLISECONDS);
  return () => {
    clearInterval(timer);
    socket?.close();
  };
}

/** @param {Adapter} engine @param {ProbeOptions} options */
function start(engine, { WebSocketServer, port = DEFAULT_PORT }) {
  if (!WebSocketServer && typeof location === "undefined")
    throw new TypeError('In Node the probe needs the option { WebSocketServer }, from the package "ws"');
  const probe = new Probe(engine);
  const stop = WebSocketServer ? listen(probe, WebSocketServer, port) : dial(probe, port);
  return {
    get paused() {
      return probe.paused;
    },
    close() {
      probe.sockets.forEach((socket) => probe.drop(socket));
      stop();
    },
  };
}

/** @param {any} object @param {string} keys */
const pick = (object, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, object[key]]));
/** @param {{x: number, y: number}} point */
const xy = ({ x, y }) => ({ x, y });

/**
 * Makes a Matter.js engine attachable.
 * @param {any} Matter @param {any} engine @param {ProbeOptions} [options]
 */
export function probeMatter(Matter, engine, options = {}) {
  const { Body, Composite, Engine, Sleeping } = Matter;
  const MATERIAL = "label isStatic isSensor mass friction frictionAir restitution circleRadius";
  /** Matter.js moves vertices by differences, so after a NaN only this copy can bring them back. @type {WeakMap<object, any>} */
  const sound = new WeakMap();
  const isSound = (/** @type {any} */ body) => Number.isFinite(body.position.x + body.position.y + body.angle + body.vertices[0].x);
  const geometryOf = (/** @type {any} */ part) => ({
    position: xy(part.position),
    angle: part.angle,
    vertices: part.vertices.map(xy),
    axes: part.axes.map(xy),
  });

  /** @param {any} body */
  function heal(body) {
    sound.get(body)?.forEach((/** @type {any} */ old, /** @type {number} */ i) => {
      const part = body.parts[i];
      Object.assign(part.position, old.position);
      part.angle = old.angle;
      for (const key of ["vertices", "axes"]) old[key].forEach((/** @type {any} */ point, /** @type {number} */ k) => Object.assign(part[key][k], point));
    });
    for (const vector of [body.force, body.positionImpulse, body.constraintImpulse, body.velocity]) vector.x = vector.y = 0;
    body.torque = body.constraintImpulse.angle = body.motion = 0;
  }

  /** @param {any} part */
  function describePart(part) {
    const { position, angle, vertices } = geometryOf(part);
    return { type: "body", position, angle, vertices, ...pick(part, "isSensor circleRadius density") };
  }

  /** @param {any} body */
  function describeBody(body) {
    if (isSound(body)) sound.set(body, body.parts.map(geometryOf));
    return {
      ...describePart(body),
      ...pick(body, `id collisionFilter velocity angularVelocity ${MATERIAL}`),
      inertia: body.inertia === Infinity ? "Infinity" : body.inertia,
      render: { fillStyle: body.render.fillStyle },
      parts: body.parts.length > 1 ? [body.id, ...body.parts.slice(1).map(describePart)] : undefined,
    };
  }

  const material = MATERIAL.split(" ");
  return start(
    {
      format: "matter",
      bodies: () => Composite.allBodies(engine.world),
      joints: () => Composite.allConstraints(engine.world).filter((/** @type {any} */ each) => (each.bodyA || each.bodyB) && each.label !== "Mouse Constraint"),
      idOf: (item) => item.id,
      isAsleep: (body) => body.isSleeping,
      rowOf: ({ position, angle, velocity, angularVelocity }) => [position.x, position.y, angle, velocity.x, velocity.y, angularVelocity],
      setRow(body, [x, y, angle, vx, vy, spin]) {
        if (!isSound(body) || !Number.isFinite(body.speed + body.angularVelocity)) heal(body);
        Body.setPosition(body, { x, y });
        Body.setAngle(body, angle);
        Body.setVelocity(body, { x: vx, y: vy });
        Body.setAngularVelocity(body, spin);
        Sleeping.set(body, false);
      },
      partsOf: (joint) => [joint.bodyA?.parent, joint.bodyB?.parent],
      signatureOf(item) {
        if (item.type === "constraint")
          return [item.bodyA, item.bodyB, item.length, item.stiffness, item.damping, ...Object.values(item.bodyA ? (item.bodyB ? {} : item.pointB) : item.pointA)];
        const { category, mask, group } = item.collisionFilter;
        return [...material.map((key) => item[key]), item.area, item.vertices, item.parts.length, category, mask, group];
      },
      worldSignature: () => Object.values(engine.gravity),
      describe: (bodies, joints) => ({
        gravity: engine.gravity,
        bodies: bodies.map(describeBody),
        constraints: joints.map((joint) => ({
          ...pick(joint, "id label pointA pointB length stiffness damping"),
          bodyA: joint.bodyA?.parent.id,
          bodyB: joint.bodyB?.parent.id,
        })),
      }),
      intercept(step) {
        const { update } = Engine;
        let isActive = true;
        const intercepted = (/** @type {any} */ stepped, /** @type {any[]} */ ...rest) => {
          if (stepped === engine && isActive) step(() => update(stepped, ...rest), ((rest[0] ?? 1000 / 60) * engine.timing.timeScale) / 1000);
          else update(stepped, ...rest);
          return stepped;
        };
        Engine.update = intercepted;
        return () => {
          isActive = false;
          if (Engine.update === intercepted) Engine.update = update; // The probe of another engine may lie over this one.
        };
      },
    },
    options,
  );
}

/** The keys of a joint in R.U.B.E.'s format, and the members of planck.js that hold them. */
const JOINT_MEMBERS = Object.entries({
  anchorA: "localAnchorA",
  anchorB: "localAnchorB",
  localAxisA: "localXAxisA",
  refAngle: "referenceAngle angularOffset",
  frequency: "frequencyHz",
  springFrequency: "frequencyHz",
  springDampingRatio: "dampingRatio",
  lowerLimit: "lowerAngle lowerTranslation",
  upperLimit: "upperAngle upperTranslation",
}).concat(
  ("collideConnected length maxLength dampingRatio enableLimit enableMotor motorSpeed maxMotorTorque maxMotorForce groundAnchorA " +
    "groundAnchorB lengthA lengthB ratio maxForce maxTorque linearOffset correctionFactor")
    .split(" ")
    .map((key) => [key, key]),
);

/** @param {any} item */
function nameOf(item) {
  const data = item.getUserData();
  const name = data?.name ?? data?.label ?? data?.type ?? data;
  return typeof name === "string" ? name : undefined;
}

/** @param {any} joint */
function jointValuesOf(joint) {
  const valueOf = (/** @type {string} */ members) => members.split(" ").map((member) => joint[`m_${member}`]).find((value) => value !== undefined);
  return Object.fromEntries(JOINT_MEMBERS.map(([key, members]) => [key, valueOf(members)]).filter(([, value]) => value !== undefined));
}

/** @param {any} fixture */
function describeFixture(fixture) {
  const shape = fixture.getShape();
  const type = shape.getType();
  const vertices = (/** @type {any[]} */ points) => ({ vertices: { x: points.map((point) => point.x), y: points.map((point) => point.y) } });
  return {
    density: fixture.getDensity(),
    friction: fixture.getFriction(),
    restitution: fixture.getRestitution(),
    sensor: fixture.isSensor(),
    "filter-categoryBits": fixture.getFilterCategoryBits(),
    "filter-maskBits": fixture.getFilterMaskBits(),
    "filter-groupIndex": fixture.getFilterGroupIndex(),
    [type]:
      type === "circle" ? { center: xy(shape.getCenter()), radius: shape.getRadius() }
      : type === "edge" ? { vertex1: xy(shape.m_vertex1), vertex2: xy(shape.m_vertex2) }
      : vertices(shape.m_vertices.slice(0, shape.m_count)),
  };
}

/** planck.js links its items newest first. @param {any} first @returns {any[]} */
function listFrom(first) {
  const items = [];
  for (let item = first; item; item = item.getNext()) items.push(item);
  return items.reverse();
}

/**
 * Makes a planck.js world attachable. Its bodies are numbered as the probe first sees them, and named by their user data.
 * @param {any} world @param {ProbeOptions} [options]
 */
export function probePlanck(world, options = {}) {
  /** @type {WeakMap<object, number>} */
  const ids = new WeakMap();
  let lastId = 0;
  const idOf = (/** @type {object} */ item) => ids.get(item) ?? (ids.set(item, ++lastId), lastId);
  const endsOf = (/** @type {any} */ joint) => [joint.getBodyA(), joint.getBodyB()];
  const gearedOf = (/** @type {any} */ joint) => (joint.getJoint1 ? [joint.getJoint1(), joint.getJoint2()] : []);
  const settingsOf = (/** @type {any} */ body) => ({
    name: nameOf(body),
    type: body.getType(),
    active: body.isActive(),
    bullet: body.isBullet(),
    fixedRotation: body.isFixedRotation(),
    linearDamping: body.getLinearDamping(),
    angularDamping: body.getAngularDamping(),
    gravityScale: body.getGravityScale(),
    "massData-mass": body.getMass(),
    "massData-I": body.getInertia(),
  });
  const describeBody = (/** @type {any} */ body) => {
    const fixture = listFrom(body.getFixtureList()).map(describeFixture);
    const marker = { sensor: true, circle: { radius: 0.05 } }; // A body of Topple's needs a shape.
    return {
      ...settingsOf(body),
      id: idOf(body),
      awake: true,
      position: xy(body.getPosition()),
      angle: body.getAngle(),
      "massData-center": xy(body.getLocalCenter()),
      fixture: fixture.length > 0 ? fixture : [marker],
    };
  };

  return start(
    {
      format: "rube",
      bodies: () => listFrom(world.getBodyList()),
      joints: () => listFrom(world.getJointList()).filter((joint) => joint.getType() !== "mouse-joint"),
      idOf,
      isAsleep: (body) => !body.isStatic() && !body.isAwake(),
      rowOf(body) {
        const [position, velocity] = [body.getPosition(), body.getLinearVelocity()];
        return [position.x, position.y, body.getAngle(), velocity.x, velocity.y, body.getAngularVelocity()];
      },
      setRow(body, [x, y, angle, vx, vy, spin]) {
        body.setTransform({ x, y }, angle);
        body.setLinearVelocity({ x: vx, y: vy });
        body.setAngularVelocity(spin);
        body.setAwake(true);
      },
      partsOf: (joint) => [...endsOf(joint), ...gearedOf(joint), ...gearedOf(joint).flatMap(endsOf)],
      signatureOf(item) {
        if (!item.getFixtureList) return [JSON.stringify(jointValuesOf(item))];
        const surfaceOf = (/** @type {any} */ each) => [each, each.getShape().getRadius(), each.getFriction(), each.getRestitution(), each.isSensor(), each.getFilterCategoryBits(), each.getFilterMaskBits(), each.getFilterGroupIndex()];
        return [...Object.values(settingsOf(item)), ...listFrom(item.getFixtureList()).flatMap(surfaceOf)];
      },
      worldSignature: () => Object.values(xy(world.getGravity())),
      describe(bodies, joints) {
        const indexOf = new Map([...bodies.entries(), ...joints.entries()].map(([index, item]) => [item, index]));
        const describeJoint = (/** @type {any} */ joint) => {
          const [bodyA, bodyB, joint1, joint2] = [...endsOf(joint), ...gearedOf(joint)].map((item) => indexOf.get(item));
          return { ...jointValuesOf(joint), id: idOf(joint), name: nameOf(joint), type: joint.getType().replace("-joint", ""), bodyA, bodyB, joint1, joint2 };
        };
        return {
          gravity: xy(world.getGravity()),
          allowSleep: world.getAllowSleeping(),
          warmStarting: true,
          continuousPhysics: world.getContinuousPhysics(),
          body: bodies.map(describeBody),
          joint: joints.map(describeJoint),
        };
      },
      intercept(step) {
        const own = Object.getOwnPropertyDescriptor(world, "step");
        const take = world.step;
        world.step = (/** @type {any[]} */ ...values) => step(() => take.apply(world, values), values[0]);
        return () => void (own ? Object.defineProperty(world, "step", own) : delete world.step);
      },
    },
    options,
  );
}
