// Runs the viewer's decoder for the C++ tests: an array of messages in base64 in, an array of states out.
import { json } from "node:stream/consumers";
import { Decoder } from "../../../resources/viewer/decoder.js";

const decoder = new Decoder();
const states = (await json(process.stdin)).map((message) => {
  const state = decoder.push(Buffer.from(message, "base64"));
  const sprites = Object.fromEntries([...(state?.appearances ?? [])].map(([id, appearance]) => [id, appearance.sprites.length]));
  return state && { ...state, poses: [...state.poses], sprites };
});
process.stdout.write(JSON.stringify(states));
