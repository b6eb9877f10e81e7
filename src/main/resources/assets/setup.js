'use strict';

function announceInput(input) {
  input.dispatchEvent(new Event('input', { bubbles: true }));
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('button');
  if (button?.dataset.fill) {
    const input = button.form.elements[button.dataset.fill];
    input.value = button.value;
    announceInput(input);
  } else if (button?.dataset.checkAll) {
    for (const box of button.form.querySelectorAll('[type=checkbox]')) box.checked = button.dataset.checkAll === 'true';
    announceInput(button);
  } else if (button?.dataset.move) {
    move(button);
  }
});

/** It is the neighbour that moves, so that the button keeps the focus. */
function move(button) {
  const item = button.closest('li');
  const up = button.dataset.move === 'up';
  const neighbour = up ? item.previousElementSibling : item.nextElementSibling;
  if (!neighbour) return;
  const list = item.parentElement;
  if (up) item.after(neighbour);
  else item.before(neighbour);
  const input = button.form.elements[list.dataset.order];
  input.value = [...list.children].map((each) => each.dataset.row).join();
  announceInput(input);
}

// An answer to the form as it was would undo what has been done to it since. The next one is on its way.
let edits = 0;
const editsAtRequest = new WeakMap();
document.addEventListener('input', () => edits++);
htmx.on('htmx:beforeRequest', (event) => editsAtRequest.set(event.detail.xhr, edits));
htmx.on('htmx:beforeSwap', (event) => {
  if (event.detail.target.id === 'fields' && editsAtRequest.get(event.detail.xhr) !== edits) event.detail.shouldSwap = false;
});

const nameInput = document.getElementById('name');
if (nameInput?.value === '') nameInput.focus();

const reviewed = document.querySelector('.switcher [aria-current]');
if (reviewed) reviewed.parentElement.scrollTop = reviewed.offsetTop - reviewed.offsetHeight;

// Connecting and discovering can take a while.
document.addEventListener('submit', (event) => event.submitter?.classList.add('pressed'));

// A page that the browser has kept in memory knows nothing of the steps that came after it.
window.addEventListener('pageshow', (event) => event.persisted && location.reload());
