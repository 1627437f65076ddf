/**
 * The shapes that cross between Python, a host and the workbench. docs/architecture.md tells how they are used.
 *
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number, number, number]} View left, right, bottom, top, stretch
 * @typedef {{ op: string, id?: number, gesture?: string, [field: string]: any }} Edit
 * @typedef {{ dtype: string, bdata: string }} Binary
 * @typedef {{ data: any[], layout: any }} Figure
 * @typedef {{ version: string, value: any }} Part
 *
 * @typedef {object} Head
 * @property {string} workspace
 * @property {string} workspace_id changes when the engine has forgotten this visitor
 * @property {number} serial counts the frames of this workspace
 * @property {number} request the message that this answers, or 0
 * @property {number} acknowledged the last edit applied
 * @property {string} wanted_copy which kept copy should replace the scene
 * @property {boolean} keep_address the link failed, and the user may want to mend it
 * @property {string} origin changes when other points take the place of these
 * @property {string} page
 * @property {string} home the page at the app's root
 * @property {boolean} imports_files
 * @property {string} layout words for the style sheets
 * @property {string} step which one, on a page that has steps
 * @property {string} tool the one that is in hand at first
 * @property {string} scores_of whose scores a hover shows, if not the fit's
 * @property {boolean} can_present
 * @property {boolean} working long work is unfinished
 * @property {Record<string, number>} progress of each unfinished job, from 0 to 1
 * @property {boolean} queued other people's work took the turn
 * @property {boolean} live this answers a message from the middle of a drag
 * @property {boolean} has_light_sides the side panels can follow a drag in most frames
 * @property {number} seconds how long Python took
 * @property {Pair} shape the plot size that the figures were built for
 * @property {boolean} present
 * @property {View} view
 * @property {boolean} snap
 * @property {Pair} places the decimals that snapping keeps
 * @property {Record<string, Pair>} handles
 * @property {number | null} cursor the value of C or γ, or the step, to mark on charts
 * @property {object} fit
 * @property {Destination | null} go the page to switch to
 * @property {{ name: string, text?: string, format?: string, figure?: Figure, of?: string } | null} download
 *
 * @typedef {{ head: Head, parts: Record<string, Part> }} Frame
 * @typedef {{ page: string, path: string, same_scene: boolean }} Destination
 *
 * @typedef {object} Message the fields of `Message` in engine/protocol.py, less `address`, which the host adds
 * @property {number} request
 * @property {string} page for the host to pass to `Session.answer`
 * @property {boolean} overdue the last message had no answer in time, so a host with another way may try that
 *
 * @typedef {object} Host all that a workbench knows of what carries it
 * @property {(message: Message) => void} post
 * @property {(listener: Listener) => void} listen
 * @property {(to: Destination) => void} navigate must lead to a frame of that page
 * @property {Persistence} persist
 * @property {boolean} [isEmbedded] it is a figure in another page, with no room for more than the picture
 * @property {HTMLElement} [box] it shares the page, in this size container named svm, which stands for the window
 * @property {(name: string) => string} [locate] the URL of a file in web/, where that is not beside main.js
 * @property {string} [silence] what to say when Python is long in answering, if that may not be the fit's doing
 *
 * @typedef {object} Listener
 * @property {(frame: Frame, capacity?: number) => void} frame `capacity` messages of a drag may be on their way
 * @property {(state: "lost" | "offline" | "online") => void} connection "lost": messages on their way are gone
 *
 * @typedef {object} Persistence
 * @property {(scene: Saved) => Promise<void>} save rejects if a reload would lose the scene
 * @property {(head: Head, isFirst: boolean) => Promise<Edit[]>} load the edits that bring back a scene, if one is due
 * @property {(workspace: string) => string} [queryOf] what a link to one of its pages should carry
 * @property {import("./sync/shelf.js").Shelf} [shelf]
 *
 * @typedef {object} Saved
 * @property {string} workspace
 * @property {string} page
 * @property {string} origin
 * @property {string} step
 * @property {Record<string, number>} progress the marks made in lessons during this visit
 * @property {object | null} draft the exercises being written, once this visit has changed them
 * @property {string | null} link null if the scene is private, or too large
 * @property {{ name: string, title: string, digest: string } | null} kept in place of a link
 * @property {object} settings
 * @property {import("./sync/points.js").Points} points
 * @property {() => object} encoded the points as base64
 *
 * @typedef {object} Kept a scene on the shelf, with its later versions
 * @property {string} key
 * @property {string} title
 * @property {string[]} names the first is the scene as it was first kept
 * @property {string} latest
 * @property {string} [digest] of the first version's points
 * @property {boolean} [isEdited] the latest version's points differ from the first's
 * @property {number} count of the latest version's points
 * @property {number} time
 */
export {};
