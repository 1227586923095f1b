# A manual in German: animengine manual gearbox.step --wording german.yaml -o anleitung.pdf
# A part's gender is not known, so its name has no article.
language: de
nameCase: keep
assemblyInstructions: Montageanleitung
serviceInstructions: Austausch von {parts}
revision: Stand {revision}
onePart: 1 Teil
partCount: "{count} Teile"
oneStep: 1 Schritt
stepCount: "{count} Schritte"
finished: Die fertige Baugruppe
explodedView: Explosionsdarstellung
parts: Teile
madeParts: Fertigungsteile
boughtParts: Kaufteile
standardParts: Normteile
supplies: Hilfsstoffe
tools: Werkzeuge
steps: Schritte
trueSize: Normteile im Maßstab 1:1
trueSizeNote: Mit 100 % drucken. Der Balken muss dann 50 mm lang sein.
overview: Lage dieses Schritts
number: Pos.
picture: Bild
quantity: Menge
part: Teil
details: Angaben
onePiece: 1 Stück
pieces: "{count} Stück"
partNumber: Sachnummer {number}
titleWithCount: "{name} ({count} Stück)"

one: "{name} ({number})"
two: beide {name} ({number})
many: "{count} {name} ({number})"
some: die {name} ({number})
twoNamed: beide Teile {name} ({number})
manyNamed: "{count} Teile {name} ({number})"
someNamed: die Teile {name} ({number})
quoted: „{name}“
withOthers: "{parts} samt Anbauteilen"
oneSubassembly: Baugruppe {letter}
manySubassemblies: "{count} Baugruppen {letter}"
and: "{list} und {last}"
others: weitere
screws: Schrauben
nuts: Muttern
washers: Scheiben
pins: Stifte
keys: Passfedern
rivets: Niete
retainingRings: Sicherungsringe
bearings: Lager
otherParts: Teile

start: Mit {parts} beginnen.
fixes: "{parts} {from} eindrehen und so {hosts} an {base} befestigen."
fixesTogether: "{parts} {from} eindrehen und so {hosts} miteinander verbinden."
rivetsTo: "{parts} {from} setzen und so {hosts} mit {base} vernieten."
screwsInto: "{parts} {from} in {hosts} schrauben."
screwsOnto: "{parts} {from} auf {hosts} schrauben."
through: "{parts} {from} durch {hosts} schieben."
into: "{parts} {from} in {hosts} schieben."
onto: "{parts} {from} auf {hosts} schieben."
clips: "{parts} {from} auf {hosts} einrasten."
overHole: "{parts} {from} auf die Bohrungen in {hosts} legen."
atHole: "{parts} {from} an den Bohrungen in {hosts} ansetzen."
round: "{parts} um {hosts} legen."
on: "{parts} {from} auf {hosts} setzen."
against: "{parts} {from} an {hosts} ansetzen."
beside: "{parts} {from} an {hosts} anbringen."
apart: "{parts} wie im Bild anordnen. Dort gibt es noch keinen Halt."
mesh: Die Zähne mit {hosts} in Eingriff bringen.
lineUp: Die Bohrungen ausrichten.
thenMove: Die letzte Bewegung erfolgt {from}.
thenTurn: Dann um {angle}° drehen.
tilts: Das geht nur gekippt.
turnSubassembly: "{parts} wie im Bild drehen."
useTools: "Werkzeug: {tools}."
torque: Mit {torque} anziehen.
unscrew: "{parts} herausschrauben."
drillOut: "{parts} ausbohren. Sie werden durch neue ersetzt."
takeOff: "{parts} in Pfeilrichtung von {hosts} abnehmen."
takeOut: "{parts} in Pfeilrichtung aus {hosts} herausnehmen."
takeAway: "{parts} in Pfeilrichtung entfernen."
takeOffTitle: "Ausbau: {title}"
fitNew: Ein neues Teil verwenden.

fromAbove: von oben
fromBelow: von unten
slantAbove: schräg von oben
slantBelow: schräg von unten
fromLeft: von links
fromRight: von rechts
fromFront: von vorn
fromBack: von hinten
fromFrontLeft: von vorn links
fromFrontRight: von vorn rechts
fromBackLeft: von hinten links
fromBackRight: von hinten rechts
alongArrows: jeweils in Pfeilrichtung

holdUntil: "{parts} festhalten bis zum Einbau von {next}."
holdUntilFitted: "{parts} festhalten, bis die Baugruppe eingebaut ist."
moreHands: Zwei Hände reichen dafür nicht. Klebeband, Fett oder eine Zwinge verwenden.
fixIt: Dort befestigen. Das Modell zeigt dafür kein Verbindungselement.
maySlip: Gegen Verrutschen sichern. Das Modell zeigt dort keinen Halt.
turnOverTitle: Umdrehen
turnOver: Das Werkstück umdrehen.
turnAsideTitle: Drehen
turnAside: Das Werkstück wie im Bild auf eine andere Seite legen.
subassemblyTitle: "Baugruppe {letter}: {name}"
within: Baugruppe {letter}
buildApart: In den Schritten {first} bis {last} getrennt vormontieren.
make: "{count} Stück anfertigen."
times: "{count}×"

flexes: "{parts} nur so weit biegen, wie es der Einbau erfordert."
setRivet: Die Niete setzen.
forced: "So wie gezeichnet nicht möglich: Das Bild führt {parts} durch {hosts}, und zwar um {depth}."
forcedWithoutSize: "So wie gezeichnet nicht möglich: Das Bild führt {parts} durch {hosts}."
cramped: "Kein Platz für {tool}. Im Weg: {hosts}."
stuck: Für diese Teile wurde kein Montageweg gefunden.
forcedCaution: "Es wurde kein freier Montageweg gefunden. Schritte mit einer Warnung: {steps}."
stuckCaution: "Für diese Teile wurde kein Montageweg gefunden. Sie sind als Einheit dargestellt: {parts}."
flexCaution: "Diese Teile werden beim Einbau gebogen: {parts}."
keptCaution: "Diese Teile werden als Einheit geliefert und nicht zerlegt: {parts}."
looseCaution: Die meisten Teile berühren sich nicht. Das Modell ist vielleicht keine Baugruppe.

terms:
  hex key: Innensechskantschlüssel
  spanner: Maulschlüssel
  circlip pliers: Sicherungsringzange
  Torx driver: Torx-Schraubendreher
  cross-head screwdriver: Kreuzschlitzschraubendreher
  flat screwdriver: Schlitzschraubendreher
  square-drive screwdriver: Vierkantschraubendreher
  screw: Schraube
  socket head screw: Zylinderschraube
  button head screw: Linsenschraube
  hex head screw: Sechskantschraube
  countersunk screw: Senkschraube
  set screw: Gewindestift
  nut: Mutter
  hexagon nut: Sechskantmutter
  washer: Scheibe
  pin: Stift
  key: Passfeder
  rivet: Niet
  retaining ring: Sicherungsring
  bearing: Lager
  spur gear: Stirnrad
  rack: Zahnstange
  teeth: Zähne
  module: Modul
