import { describe, expect, it } from 'vitest';
import { sample } from '../../src/core/sample.js';
import { ball, rod, run } from './support.js';

const G = 9.81;
const expectVector = (found: number[], expected: number[], digits: number) => {
  for (const [i, value] of expected.entries()) expect(found[i], `component ${i}`).toBeCloseTo(value, digits);
};

describe('force', () => {
  it('acts from its start to its end, between steps too', async () => {
    const { at } = await run(1, {
      gravity: 0,
      links: { ball: ball() },
      events: [{ event: 'force', link: 'ball', force: [4, 0, 0], start: 0.10037, end: 0.60012 }],
    });
    expect(at('ball.velocity.x', 1)).toBeCloseTo(2 * (0.60012 - 0.10037), 12);
    expect([0.1, 0.3, 0.7].map((time) => at('force1.force.x', time))).toEqual([0, 4, 0]);
  });

  it('follows a law from its own start, and turns what it pushes off centre', async () => {
    const { at } = await run(1, {
      gravity: 0,
      links: { rod: rod() },
      events: [
        {
          event: 'force',
          link: 'rod',
          at: 'end',
          frame: 'link',
          start: 0.5,
          force: { law: 'linear', to: [-6, 0, 0], duration: 0.5 },
        },
      ],
    });
    expect(at('rod', 1)).toBeCloseTo((12 * 0.5 ** 3) / 6, 8);
  });
});

it('a torque turns the parent the other way', async () => {
  const { at } = await run(1, {
    gravity: 0,
    links: {
      hull: ball({ inertia: 2 }),
      wheel: ball({ parent: 'hull', inertia: 0.5, joint: { type: 'hinge', axis: 'z' } }),
    },
    events: [{ event: 'torque', link: 'wheel', torque: [0, 0, 1] }],
  });
  expectVector([at('wheel.spin.z', 1), at('hull.spin.z', 1), at('angularMomentum.z', 1)], [2, -0.5, 0], 8);
});

it('wind holds a pendulum where A cos θ balances its weight', async () => {
  const { at } = await run(4, {
    links: { rod: rod({ joint: { type: 'hinge', damping: 7 } }) },
    events: [{ event: 'wind', force: [20, 0, 0] }],
  });
  const angle = -at('rod', 4);
  expect(20 * Math.cos(angle) ** 2).toBeCloseTo(3 * G * Math.sin(angle), 3);
});

describe('nail', () => {
  it('pulls gently to its place, and then carries the weight', async () => {
    const { at, vector, all } = await run(1.5, {
      links: { ball: ball() },
      events: [{ event: 'nail', link: 'ball', to: [1, 0, 0], reach: 1 }],
    });
    expect(at('ball.x', 0.5)).toBeCloseTo(0.5, 4);
    expectVector(vector('ball', 1.5), [1, 0, 0], 4);
    expect(at('nail1.force.z', 1.5)).toBeCloseTo(2 * G, 5);
    expect(Math.max(...all('nail1.force.x'))).toBeCloseTo((2 * 10) / Math.sqrt(3), 1);
  });

  it('makes a pivot', async () => {
    const { at } = await run(1, {
      links: { rod: rod({ joint: 'free', rotation: [0, 0.01, 0] }) },
      events: [{ event: 'nail', link: 'rod', at: 'origin' }],
    });
    expect(at('rod.qy', 1) / 0.005).toBeCloseTo(Math.cos(Math.sqrt(1.5 * G)), 2);
  });

  it('stretches toward a place that is out of reach', async () => {
    const { at } = await run(2, {
      links: { rod: rod() },
      events: [{ event: 'nail', link: 'rod', at: 'end', to: [-1.5, 0, 0] }],
    });
    expect(at('rod', 2)).toBeCloseTo(Math.PI / 2, 3);
  });
});

it('direction holds an axis against gravity, and leaves the spin about it', async () => {
  const { at, vector } = await run(1, {
    links: { rod: rod({ joint: 'ball', spin: [0, 0, -5] }) },
    points: { tip: { link: 'rod' } },
    events: [{ event: 'direction', link: 'rod', to: 'x' }],
  });
  expectVector(vector('tip', 1), [1, 0, 0], 3);
  expectVector(vector('direction1.torque', 1), [0, -1.5 * G, 0], 3);
  expect(at('rod.spin.x', 1)).toBeCloseTo(5, 2);
});

it.each([false, true])('connect joins two bodies at their centre of mass (rigid: %s)', async (rigid) => {
  const { at, drift } = await run(1, {
    gravity: 0,
    links: { a: ball({ velocity: [0, 0, 1] }), b: ball({ mass: 6, position: [2, 0, 0] }) },
    events: [{ event: 'connect', link: 'a', parent: 'b', start: 0.1, reach: 0.5, rigid }],
  });
  expectVector([at('a.x', 1), at('b.x', 1), at('a.velocity.z', 1), at('b.velocity.z', 1)], [1.5, 1.5, 0.25, 0.25], 6);
  expect(drift('momentum.z')).toBeLessThan(1e-9);
});

describe('disconnect', () => {
  const links = {
    hull: ball({ velocity: [1, 2, 0], spin: [0.5, 1, 2] }),
    arm: rod({ parent: 'hull', position: [0.3, 0, 0], joint: { type: 'hinge', speed: 3 } }),
    hand: ball({ parent: 'arm', joint: 'ball' }),
  };

  it.each([undefined, [30, 0, 10]])('keeps momentum with the push %j', async (push) => {
    const { drift } = await run(1, {
      gravity: 0,
      links,
      events: [{ event: 'disconnect', link: 'arm', start: 0.4, push }],
    });
    for (const axis of 'xyz') expect(drift(`momentum.${axis}`) + drift(`angularMomentum.${axis}`)).toBeLessThan(1e-7);
    if (!push) expect(drift('energy')).toBeLessThan(1e-7);
  });

  it('gives each side the impulse of the push', async () => {
    const { at } = await run(1, {
      gravity: 0,
      links: { a: ball(), b: ball({ parent: 'a', mass: 1 }) },
      events: [{ event: 'disconnect', link: 'b', start: 0.2, duration: 0.25, push: [8, 0, 0] }],
    });
    expectVector([at('a.velocity.x', 1), at('b.velocity.x', 1)], [-1, 2], 10);
  });

  it('ends a connection', async () => {
    const { at } = await run(1, {
      links: { hook: { joint: 'fixed' }, ball: ball() },
      events: [
        { event: 'connect', link: 'ball', parent: 'hook' },
        { event: 'disconnect', link: 'ball', start: 0.5 },
      ],
    });
    expect(at('ball.z', 1)).toBeCloseTo(-G / 8, 3);
  });
});

describe('collide', () => {
  it.each([0, 0.1, 0.5, 0.8, 1])('rebounds from a wall with the elasticity %s', async (elasticity) => {
    const { at } = await run(0.5, {
      gravity: 0,
      walls: { floor: {} },
      links: { ball: ball({ position: [0, 0, 0.7013], velocity: [0, 0, -3] }) },
      events: [{ event: 'collide', elasticity }],
    });
    // With no rebound, being eased out of one step's overlap gives up to 1.2% of the speed.
    expect(Math.abs(at('ball.velocity.z', 0.5) / 3 - elasticity)).toBeLessThan(elasticity === 0 ? 0.012 : 0.003);
  });

  it('bounces to the height e² h, and comes to rest on its weight', async () => {
    const { at, all } = await run(3, {
      walls: { floor: { elasticity: 0.6 } },
      links: { ball: ball({ position: [0, 0, 1.1] }) },
    });
    const heights = all('ball.z');
    expect(Math.max(...heights.slice(heights.findIndex((z) => z < 0.11))) - 0.1).toBeCloseTo(0.36, 2);
    expect(at('ball.z', 3)).toBeCloseTo(0.1, 4);
    expect(at('ball.contact.z', 3)).toBeCloseTo(2 * G, 4);
  });

  it('shares momentum between two bodies', async () => {
    const { at } = await run(0.5, {
      gravity: 0,
      links: { a: ball({ velocity: [4, 0, 0] }), b: ball({ mass: 6, position: [1, 0, 0] }) },
      events: [{ event: 'collide', links: 'a', with: 'b', elasticity: 0.5 }],
    });
    expectVector([at('a.velocity.x', 0.5), at('b.velocity.x', 0.5)], [-0.5, 1.5], 2);
  });

  it('takes μ times the normal impulse from a glancing blow', async () => {
    const { vector } = await run(0.3, {
      gravity: 0,
      walls: { floor: { elasticity: 0.5, friction: 0.2 } },
      links: { ball: ball({ position: [0, 0, 0.2], velocity: [5, 0, -1] }) },
    });
    expectVector(vector('ball.velocity', 0.3), [5 - 0.2 * 1.5, 0, 0.5], 2);
  });

  it('stops a sliding block after v² / 2μg', async () => {
    const { at, all } = await run(1.5, {
      walls: { floor: { friction: 0.4 } },
      links: { block: { shape: { type: 'box', size: [0.4, 0.4, 0.1] }, position: [0, 0, 0.05], velocity: [3, 0, 0] } },
    });
    expect(at('block.x', 1.5) / (9 / (0.8 * G))).toBeCloseTo(1, 2);
    expect(Math.max(...all('block.z'))).toBeLessThan(0.051);
  });
});

describe('spring', () => {
  it('oscillates at √(k/m), and keeps its energy', async () => {
    const { at, drift } = await run(2, {
      links: { ball: ball({ position: [0, 0, -1] }) },
      events: [{ event: 'spring', link: 'ball', to: [0, 0, 0], stiffness: 200, length: 1 }],
    });
    expect(at('ball.z', 2)).toBeCloseTo(-1 - (G / 100) * (1 - Math.cos(20)), 8);
    expect(at('energy', 2)).toBeCloseTo(at('energy', 0), 8);
    expect(drift('ball.x')).toBe(0);
  });

  it('damps two bodies by their reduced mass', async () => {
    const { at } = await run(1, {
      gravity: 0,
      links: { a: ball(), b: ball({ position: [1.5, 0, 0] }) },
      events: [{ event: 'spring', link: 'a', other: 'b', stiffness: 25, length: 1, damping: 6 }],
    });
    expect(at('b.x', 1) - at('a.x', 1)).toBeCloseTo(1 + 0.5 * Math.exp(-3) * (Math.cos(4) + 0.75 * Math.sin(4)), 9);
  });
});

describe('attract', () => {
  it("keeps Kepler's orbit for five turns", async () => {
    // An ellipse with a = 1 m and e = 0.5, and a period of 1 s.
    const strength = 2 * 4 * Math.PI ** 2;
    const { vector, at } = await run(5, {
      gravity: 0,
      links: { ball: ball({ position: [0.5, 0, 0], velocity: [0, 2 * Math.PI * Math.sqrt(3), 0] }) },
      events: [{ event: 'attract', link: 'ball', to: [0, 0, 0], strength }],
    });
    expectVector(vector('ball', 5), [0.5, 0, 0], 5);
    expect(at('energy', 5) / (-strength / 2)).toBeCloseTo(1, 7);
  });

  it('repels two links equally', async () => {
    const { at } = await run(1, {
      gravity: 0,
      links: { a: ball(), b: ball({ position: [1, 0, 0] }) },
      events: [{ event: 'attract', link: 'a', other: 'b', strength: -4, power: 0 }],
    });
    expectVector([at('a.x', 1), at('b.x', 1)], [-1, 2], 10);
  });
});

describe('motor', () => {
  it('follows its law, with the torque of inverse dynamics', async () => {
    const { at } = await run(1, {
      links: { rod: rod() },
      events: [{ event: 'motor', joint: 'rod', value: 'sin(4 * time)' }],
    });
    const angle = Math.sin(4 * 0.7);
    expect(at('rod', 0.7)).toBeCloseTo(angle, 5);
    expect(at('rod.torque', 0.7)).toBeCloseTo(-16 * angle + 1.5 * G * Math.sin(angle), 3);
  });

  it('keeps a speed, and takes a law over from where the joint is', async () => {
    const { at } = await run(2, {
      links: { rod: rod() },
      events: [
        { event: 'motor', joint: 'rod', speed: '60 rpm', end: 1 },
        { event: 'motor', joint: 'rod', start: 1, value: { law: 'linear', to: 0, duration: 1 } },
      ],
    });
    expect(at('rod.velocity', 0.8)).toBeCloseTo(2 * Math.PI, 4);
    expect(at('rod', 1.5)).toBeCloseTo(at('rod', 1) / 2, 5);
  });
});

describe('set', () => {
  it('changes mass, velocity, position and gravity', async () => {
    const { at } = await run(2, {
      gravity: 0,
      links: { ball: ball() },
      events: [
        { event: 'force', link: 'ball', force: [4, 0, 0] },
        { event: 'set', start: 0.5, link: 'ball', mass: 4 },
        { event: 'set', start: 1, gravity: [0, 0, -2] },
        { event: 'set', start: 1.5, link: 'ball', position: [0, 7, 0], velocity: [0, 1, 0] },
      ],
    });
    expectVector([at('ball.velocity.x', 1), at('ball.velocity.z', 1.25), at('ball.y', 2)], [1.5, -0.5, 7.5], 10);
  });

  it('changes length, with the shape, the centre of mass and the children', async () => {
    const { at, animation } = await run(1, {
      links: { rod: rod(), bob: ball({ parent: 'rod' }) },
      events: [{ event: 'set', start: 0.5, link: 'rod', length: 2 }],
    });
    expectVector([at('bob.z', 0.4), at('bob.z', 0.6), at('centre.z', 0.6)], [-1, -2, -1.4], 10);
    expectVector(
      [0.4, 0.6].map((time) => sample(animation, time).parts[0].shapes[0].size[0]),
      [1.1, 2.1],
      10,
    );
  });

  it("changes a joint's value, friction and limits", async () => {
    const { at, all } = await run(3, {
      links: { rod: rod() },
      events: [
        { event: 'set', start: 0.5, joint: 'rod', value: 1, friction: 20 },
        { event: 'set', start: 2, joint: 'rod', friction: 0, limits: [0.5, 2] },
      ],
    });
    expect(at('rod', 2)).toBeCloseTo(1, 4);
    expect(at('rod', 3)).toBeCloseTo(0.5, 4);
    expect(Math.min(...all('rod').filter((angle) => angle > 0.1))).toBeGreaterThan(0.495);
  });
});
