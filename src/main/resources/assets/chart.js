'use strict';

/** Picking bars fills the recompute's range, and the bars show whatever range the fields hold. */
(() => {
  const from = document.getElementById('scope.from');
  const to = document.getElementById('scope.to');
  if (!from) return;

  const BAR = '#chart [role=option]';
  const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity, Enter: 0, ' ': 0 };
  const bars = () => [...document.querySelectorAll(BAR)];
  let anchor = null;
  let dragging = false;

  function millis(text) {
    const iso = text.trim().replace(' ', 'T');
    return Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso);
  }

  function paint() {
    const start = from.value ? millis(from.value) : -Infinity;
    const end = to.value ? millis(to.value) : Infinity;
    for (const bar of bars()) {
      const overlaps = millis(bar.dataset.from) < end && millis(bar.dataset.to) > start;
      bar.setAttribute('aria-selected', Boolean(from.value || to.value) && overlaps);
    }
  }

  function pick(bar, extend) {
    if (!extend || !anchor) anchor = bar;
    const [first, last] = anchor.dataset.from <= bar.dataset.from ? [anchor, bar] : [bar, anchor];
    from.value = first.dataset.from;
    to.value = last.dataset.to;
    from.dispatchEvent(new Event('input', { bubbles: true }));
    for (const each of bars()) each.tabIndex = each === bar ? 0 : -1;
  }

  document.addEventListener('pointerdown', (event) => {
    const bar = event.target.closest(BAR);
    dragging = Boolean(bar);
    if (!bar) return;
    // A finger is held to the bar that it first touched, unless it is let go.
    event.target.releasePointerCapture(event.pointerId);
    pick(bar, event.shiftKey);
  });
  document.addEventListener('pointerover', (event) => {
    const bar = event.target.closest(BAR);
    if (bar && dragging && event.buttons) pick(bar, true);
  });
  document.addEventListener('keydown', (event) => {
    if (!event.target.matches(BAR) || !(event.key in MOVES)) return;
    event.preventDefault();
    const all = bars();
    const bar = all[Math.max(0, Math.min(all.length - 1, all.indexOf(event.target) + MOVES[event.key]))];
    anchor ??= event.target;
    pick(bar, event.shiftKey);
    bar.focus();
  });
  from.form.addEventListener('input', paint);
  document.addEventListener('htmx:afterSwap', paint);
  paint();
})();
