// The yardstick: Node's `ws` sending binary frames of the given size at 60 Hz.
import { WebSocketServer } from "ws";

const frame = Buffer.alloc(Number(process.argv[2]), 1);
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 1000 }, () => {
  console.log(`http://127.0.0.1:${server.address().port}/`);
});

let due = performance.now();
function broadcast() {
  for (const client of server.clients) client.send(frame);
  due = Math.max(due + 1000 / 60, performance.now());
  setTimeout(broadcast, due - performance.now());
}
broadcast();
