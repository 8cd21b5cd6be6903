// Steps a run beside the page. See startHost() in host_calls.js.

import { localHost } from "./host_calls.js";

const call = localHost();
onmessage = ({ data: { id, method, values } }) =>
  call(method, ...values).then(
    (result) => postMessage({ id, result }),
    (error) => postMessage({ id, error: error.message }),
  );
postMessage("ready");
