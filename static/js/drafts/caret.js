// Keeps the cursor in its box while the page is drawn again.

// Gives a function to call with the new boxes. An update may move a field, replace it, or reuse it for another box.
export function holdCaret(boxes) {
  const field = document.activeElement;
  const box = [...boxes.values()].find((each) => each.field === field && !each.radios);
  if (!box) return () => {};
  const { value, selectionStart: start, selectionEnd: end, selectionDirection } = field;
  return (after) => {
    const heir = after.get(box.key)?.field;
    if (!heir) return field.blur();
    if (heir === document.activeElement && heir === field && heir.value === value) return;
    heir.focus({ preventScroll: true });
    if (!box.isText) return;
    // Someone who has just tabbed in means to type over it. A number box does not say where its cursor is.
    const all = start === null ? heir.value !== value : start === 0 && end === value.length;
    if (all) heir.select();
    else if (start !== null) heir.setSelectionRange(start, end, selectionDirection);
  };
}
