// An exported page has this beside its module. Any browser can parse it, and it speaks up where the module did not start.
addEventListener("load", function () {
  if ("viewer" in window) return;
  document.body.textContent = "This browser is too old for this page. Open it in a recent Chrome, Firefox or Safari.";
  document.body.className = "refusal";
});
