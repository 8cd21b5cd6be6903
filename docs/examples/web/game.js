import { load, mount } from "./topple.js";

const [canvas] = document.getElementsByTagName("canvas");
const [button] = document.getElementsByTagName("button");
const [output] = document.getElementsByTagName("output");

const run = await load(await (await fetch("13-lunar-lander.topple.json")).text());

mount(run, canvas, {
  grabs: false,
  onStep() {
    const hit = run.events().find((event) => event.type === "contact");
    if (hit) output.value ||= `First touch after ${Number(run.get("time")).toFixed(1)} s`;
  },
});

button.onclick = () => {
  run.reset();
  output.value = "";
  canvas.focus();
};
