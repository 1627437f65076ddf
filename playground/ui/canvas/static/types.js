/**
 * The shapes that cross between Python and the browser.
 *
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number, number, number]} View left, right, bottom, top, stretch
 * @typedef {{ op: string, id?: number, gesture?: string, [field: string]: any }} Edit
 * @typedef {{ dtype: string, bdata: string }} Binary
 * @typedef {{ data: any[], layout: any }} Figure
 * @typedef {{ version: string, value: any }} Part
 *
 * @typedef {object} Head
 * @property {string} desk
 * @property {string} epoch changes when the server has forgotten this visitor
 * @property {string} page
 * @property {number} serial counts the frames of this epoch
 * @property {number} request the message that this answers, or 0
 * @property {number} acknowledged the last edit applied
 * @property {string} wants which kept copy should replace the scene
 * @property {boolean} keepAddress
 * @property {boolean} working long work is unfinished
 * @property {boolean} live
 * @property {number} seconds how long Python took
 * @property {Pair} shape the plot size that the figures were built for
 * @property {boolean} present
 * @property {View} view
 * @property {boolean} snap
 * @property {Pair} places
 * @property {Record<string, Pair>} handles
 * @property {number | null} cursor
 * @property {object} fit
 * @property {{ path: string, sameScene: boolean } | null} go the page to switch to
 * @property {{ name: string, text?: string, format?: string, figure?: Figure } | null} download
 *
 * @typedef {{ head: Head, parts: Record<string, Part> }} Frame
 */
export {};
