import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder, VersionError } from "../../resources/viewer/decoder.js";
import { Playback } from "../../resources/viewer/playback.js";

const bodies = [{ id: 1 }];
const stateAt = (clock, x, more = {}) => ({ clock, bodies, poses: Float64Array.of(x, 0, 0), running: true, ...more });

for (const [rate, jitter] of [[60, 0], [60, 80], [10, 40], [2, 100]]) {
  test(`a steady body moves steadily at ${rate} Hz with ${jitter} ms of jitter`, () => {
    const playback = new Playback();
    const arrivalOf = (i) => 5000 + (i * 1000) / rate + (((i * 7919) % 13) / 12) * jitter;
    let [sent, lastX] = [0, 0];
    for (let now = 5000; now < 20000; now += 16) {
      for (; arrivalOf(sent) <= now; ++sent) playback.push(stateAt((sent * 1000) / rate, (sent * 1000) / rate), now);
      const x = playback.sample(now).poses[0];
      if (now > 13000) {
        assert.ok(x - lastX > 10 && x - lastX < 20, `${x - lastX} in one frame of 16`);
        assert.ok(now - 5000 - x < 1500 / rate + jitter + 40, "it is no later than it need be");
      }
      lastX = x;
    }
  });
}

test("nothing is drawn as moving across a jump, and the last state is shown exactly", () => {
  const playback = new Playback();
  playback.push(stateAt(0, 0), 0);
  playback.push(stateAt(30, 100, { jumped: true }), 30);
  const seen = new Set();
  for (let now = 30; now < 200; ++now) seen.add(playback.sample(now).poses[0]);
  assert.deepEqual([...seen], [0, 100]);
});

test("the decoder refuses another version and a message cut short", () => {
  assert.throws(() => new Decoder().push(Uint8Array.of(2, 3, 1, 0, 0)), VersionError);
  assert.throws(() => new Decoder().push(Uint8Array.of(1, 3, 1, 0, 0, 2, 9, 1)), RangeError);
  assert.equal(new Decoder().push(Uint8Array.of(1, 3, 1, 7, 0, 99, 1, 0)).step, 7, "an unknown section is skipped");
});
