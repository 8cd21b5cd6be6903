// Loads the export that the command line names into planck.js, steps it, and says what it has.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { load } from "../../../resources/viewer/planck_loader.js";

const level = load(createRequire(import.meta.url)("planck"), JSON.parse(readFileSync(process.argv[2])));
for (let step = 0; step < 60; ++step) level.step();
const images = level.images.filter(({ url }) => url.startsWith("data:image/"));
console.log(`${level.bodies.size} bodies, ${level.world.getJointCount()} joints, ${images.length} images`);
