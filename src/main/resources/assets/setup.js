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
  }
});

const nameInput = document.getElementById('name');
if (nameInput?.value === '') nameInput.focus();

const reviewed = document.querySelector('.switcher [aria-current]');
if (reviewed) reviewed.parentElement.scrollTop = reviewed.offsetTop - reviewed.offsetHeight;

// Connecting and discovering can take a while.
document.addEventListener('submit', (event) => event.submitter?.classList.add('pressed'));
window.addEventListener('pageshow', () => document.querySelector('.pressed')?.classList.remove('pressed'));
