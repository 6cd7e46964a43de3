// The browser's storage, which may be forbidden or full. The client works without it.

export function stored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

/** Whether it could be stored. */
export function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysOf(area, prefix) {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

export function forget(area, key) {
  try {
    window[area].removeItem(key);
  } catch {
    // Then nothing was kept.
  }
}
