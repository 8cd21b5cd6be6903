// Loads what Topple exports into the real Matter.js and ammo.js, and compares their motion with Topple's.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { Matter, near, runInMatter } from './support/matter.js';
import { exported, reportOf, sceneAfter, sceneFile, topple } from './support/processes.js';

const require = createRequire(import.meta.url);

function assertSameMotion(state, pixels) {
    const { engine } = runInMatter(state, 60);
    JSON.parse(topple('run', sceneFile(state, true), '--steps', '60')).bodies.forEach(({ position: [x, y] }, i) => {
        const { position } = engine.world.bodies[i];
        near(Math.hypot(position.x - 100 * x, position.y + 100 * y), 0, pixels, `body ${i}`);
    });
}

const corner = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]];
const scene = {
    format: 'topple',
    version: 1,
    world: { gravity: [0, -5] },
    bodies: [
        { id: 1, name: 'floor', type: 'static', position: [4, -6], shapes: [{ type: 'box', width: 8, height: 0.4 }] },
        { id: 7, position: [2, -1], angle: 0.5, linearVelocity: [3, 6], angularVelocity: 1.2, mass: 5,
          shapes: [{ type: 'box', width: 1, height: 0.2, filter: { category: 2 ** 31, mask: 5, group: -40000 } }] },
        { id: 9, position: [5, -2], fixedRotation: true, shapes: [{ type: 'circle', radius: 0.3, restitution: 0.5 }] },
        { id: 12, position: [9, 0], angle: Math.PI / 2, shapes: [{ type: 'polygon', points: corner }] },
    ],
    joints: [
        { id: 1, type: 'distance', bodyA: 7, bodyB: 9, anchorA: [0.5, 0], length: 2.5, frequency: 2.503, collideConnected: true },
        { id: 2, type: 'revolute', bodyA: null, bodyB: 12, anchorA: [9, 2], anchorB: [2, 0] },
    ],
};

function assertHoldsScene(engine) {
    const [floor, plank, ball, bracket] = engine.world.bodies;
    assert.deepEqual(engine.world.bodies.map((body) => body.id), [1, 7, 9, 12]);
    assert.equal(engine.gravity.y, 0.5);
    assert.deepEqual([floor.label, floor.isStatic, floor.bounds.min.y], ['floor', true, 580]);
    assert.deepEqual([plank.position, plank.angle, plank.mass], [{ x: 200, y: 100 }, -0.5, 5]);
    near(plank.velocity.y, -10, 1e-5, 'velocity');
    near(plank.angularVelocity, -0.02, 1e-6, 'spin');
    assert.deepEqual(plank.collisionFilter, { category: 2 ** 31, mask: 5, group: -40000 });
    assert.deepEqual([ball.circleRadius.toFixed(3), ball.restitution, ball.inertia], ['30.000', 0.5, Infinity]);
    near(bracket.area, 30000, 0.1, 'area');
    near(bracket.mass, 3, 1e-5, 'mass');
    assert.equal(Matter.Query.point([bracket], { x: 750, y: -50 }).length, 1);
    assert.equal(Matter.Query.point([bracket], { x: 760, y: -140 }).length, 0);

    const [spring, pin] = engine.world.constraints;
    assert.deepEqual([spring.bodyA, spring.bodyB, spring.length, pin.bodyB, pin.length], [plank, ball, 250, bracket, 0]);
    near(spring.stiffness, 0.01, 1e-4, 'stiffness');
    near(Matter.Constraint.pointAWorld(spring).y, 100 - 50 * Math.sin(0.5), 1e-3, 'anchor');
    near(Matter.Constraint.currentLength(pin), 0, 1e-3, 'gap in the pin');
}

test('Matter.js finds the same bodies, constraints and filters in an export', () =>
    assertHoldsScene(runInMatter(exported(scene, 'matter')).engine));

test('free flight stays within 0.1 px of Matter.js', () => {
    const state = [
        { type: 'rectangle', x: 0, y: 0, width: 50, height: 20, angle: 1, velocity: { x: 5, y: -12 }, angularVelocity: 0.1 },
        { type: 'circle', x: 900, y: 40, radius: 12, velocity: { x: -1, y: 2 }, frictionAir: 0.05 },
    ];
    assertSameMotion(state, 0.1);
});

test('a spring and a pendulum stay within 5 px of Matter.js', () => {
    const state = {
        bodies: [{ id: 1, type: 'circle', x: 0, y: 260, radius: 15 }, { id: 2, type: 'circle', x: 690, y: 180, radius: 15 }],
        constraints: [
            { bodyB: 1, pointA: { x: 0, y: 0 }, length: 200, stiffness: 0.003, damping: 0.01 },
            { bodyB: 2, pointA: { x: 600, y: 0 } },
        ],
    };
    assertSameMotion(state, 5);
});

test('ammo.js continues from an exported moment, and its state applies back', async () => {
    const Ammo = await require('ammojs-typed')();
    const flying = { ...scene, bodies: [scene.bodies[1]], joints: [] };
    const [state] = exported(sceneAfter(flying, 30), 'ammo');
    assert.equal(state.id, 7);

    const vector = ({ x, y, z }) => new Ammo.btVector3(x, y, z);
    const configuration = new Ammo.btDefaultCollisionConfiguration();
    const world = new Ammo.btDiscreteDynamicsWorld(new Ammo.btCollisionDispatcher(configuration),
        new Ammo.btDbvtBroadphase(), new Ammo.btSequentialImpulseConstraintSolver(), configuration);
    world.setGravity(vector({ x: 0, y: -5, z: 0 }));
    const { x, y, z, w } = state.rotation;
    const pose = new Ammo.btTransform(new Ammo.btQuaternion(x, y, z, w), vector(state.position));
    const body = new Ammo.btRigidBody(new Ammo.btRigidBodyConstructionInfo(
        5, new Ammo.btDefaultMotionState(pose), new Ammo.btSphereShape(0.5), vector({ x: 1, y: 1, z: 1 })));
    world.addRigidBody(body);
    body.setLinearVelocity(vector(state.linearVelocity));
    body.setAngularVelocity(vector(state.angularVelocity));
    body.setActivationState(state.activationState);
    for (let step = 0; step < 30; step++) world.stepSimulation(1 / 60, 0);

    const plain = (value) => ({ x: value.x(), y: value.y(), z: value.z(), w: value.w?.() });
    const fromAmmo = sceneFile([{
        id: 7,
        position: plain(body.getWorldTransform().getOrigin()),
        rotation: plain(body.getWorldTransform().getRotation()),
        linearVelocity: plain(body.getLinearVelocity()),
        angularVelocity: plain(body.getAngularVelocity()),
        activationState: 1,
    }], true);
    const [actual] = reportOf(flying, 0, '--apply', fromAmmo).bodies;
    const [expected] = reportOf(flying, 60).bodies;
    for (const key of ['position', 'linearVelocity']) {
        for (const axis of [0, 1]) near(actual[key][axis], expected[key][axis], 1e-3, key);
    }
    near(actual.angle, expected.angle, 1e-3, 'angle');
});
