"use strict";

const fourDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** Four significant digits, or all the whole ones, as in the page's tables. */
function number(value) {
  return (Math.abs(value) >= 1000 ? whole : fourDigits).format(value);
}

/** Strings become text nodes, never markup, so users' names stay text. */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

function dataOf(figure) {
  return JSON.parse(figure.querySelector("script").textContent);
}
