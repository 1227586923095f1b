# The words of a manual. Translate the values, keep the words in braces, and use --wording FILE.
language: en
nameCase: lower
assemblyInstructions: Assembly instructions
serviceInstructions: How to replace {parts}
revision: revision {revision}
onePart: 1 part
partCount: "{count} parts"
oneStep: 1 step
stepCount: "{count} steps"
finished: The finished assembly
explodedView: Exploded view
parts: Parts
madeParts: Made parts
boughtParts: Bought parts
standardParts: Standard parts
supplies: Supplies
tools: Tools
steps: Steps
trueSize: Standard parts at their true size
trueSizeNote: Print at 100%. The bar must then be 50 mm long.
overview: Where this step is
number: No.
picture: Picture
quantity: Quantity
part: Part
details: Details
onePiece: 1 piece
pieces: "{count} pieces"
partNumber: P/N {number}
titleWithCount: "{name} ({count} pieces)"
one: the {name} ({number})
two: both {name} ({number})
many: "{count} {name} ({number})"
some: the {name} ({number})
twoNamed: both parts {name} ({number})
manyNamed: the {count} parts {name} ({number})
someNamed: the parts {name} ({number})
quoted: “{name}”
withOthers: "{parts} with the attached parts"
oneSubassembly: subassembly {letter}
manySubassemblies: the {count} subassemblies {letter}
and: "{list} and {last}"
others: others
screws: screws
nuts: nuts
washers: washers
pins: pins
keys: keys
rivets: rivets
retainingRings: retaining rings
bearings: bearings
otherParts: parts
start: Start with {parts}.
fixes: Fix {hosts} to {base} with {parts}, {from}.
fixesTogether: Fix {hosts} together with {parts}, {from}.
rivetsTo: Rivet {hosts} to {base} with {parts}, {from}.
screwsInto: Screw {parts} into {hosts}, {from}.
screwsOnto: Screw {parts} on to {hosts}, {from}.
through: Slide {parts} through {hosts}, {from}.
into: Slide {parts} into {hosts}, {from}.
onto: Slide {parts} on to {hosts}, {from}.
clips: Clip {parts} on to {hosts}, {from}.
overHole: Lay {parts} over the holes in {hosts}, {from}.
atHole: Put {parts} in line with the holes in {hosts}, {from}.
round: Lay {parts} round {hosts}.
on: Place {parts} on {hosts}, {from}.
against: Place {parts} against {hosts}, {from}.
beside: Fit {parts} to {hosts}, {from}.
apart: Put {parts} where the picture shows. There is no support yet.
mesh: Mesh the teeth with {hosts}.
lineUp: Line up the holes.
thenMove: The last movement is {from}.
thenTurn: Then turn by {angle}°.
tilts: It goes in only at a tilt.
turnSubassembly: Turn {parts} as the picture shows.
useTools: Use the {tools}.
torque: Tighten to {torque}.
unscrew: Unscrew {parts}.
drillOut: Drill out {parts}. You need new ones.
takeOff: Take {parts} off {hosts}, along the arrow.
takeOut: Take {parts} out of {hosts}, along the arrow.
takeAway: Take {parts} away, along the arrow.
takeOffTitle: "Take off: {title}"
fitNew: Use a new part.
fromAbove: from above
fromBelow: from below
slantAbove: at a slant from above
slantBelow: at a slant from below
fromLeft: from the left
fromRight: from the right
fromFront: from the front
fromBack: from the back
fromFrontLeft: from the front left
fromFrontRight: from the front right
fromBackLeft: from the back left
fromBackRight: from the back right
alongArrows: each along its arrow
holdUntil: Hold {parts} in place until {next} is in.
holdUntilFitted: Hold {parts} in place until the subassembly is fitted.
moreHands: This takes more than two hands, so use tape, grease or a clamp.
fixIt: Fix it there. The model shows no fastener for it.
maySlip: "Do not let it slip: the model shows nothing that holds it there."
turnOverTitle: Turn over
turnOver: Turn the work over.
turnAsideTitle: Turn
turnAside: Turn the work on to another side, as the picture shows.
subassemblyTitle: "Subassembly {letter}: {name}"
within: Subassembly {letter}
buildApart: Build this apart from the rest, in steps {first} to {last}.
make: Make {count}.
times: "{count}×"
flexes: Bend {parts} as far as it takes to get it into place.
setRivet: Set the rivets.
forced: "This cannot be done as it is drawn: the picture shows {parts} passing through {hosts} by {depth}."
forcedWithoutSize: "This cannot be done as it is drawn: the picture shows {parts} passing through {hosts}."
cramped: There is no room for the {tool}, because of {hosts}.
stuck: No way was found to put these parts together.
forcedCaution: "No way was found to build this as it is drawn. Steps with a warning: {steps}."
stuckCaution: "No way was found to put these together, so they are shown as one unit: {parts}."
flexCaution: "These must bend to go in: {parts}."
keptCaution: "These come as units, and are not taken apart: {parts}."
looseCaution: Most of these parts do not touch each other, so the model may not be an assembly.
# Your words for tools and for kinds of part, such as "hex key: Innensechskantschlüssel".
terms: {}
