model CrankPress "A motor winds up a geared crank that drives a ram against a spring"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  constant Real pi = 2*asin(1);
  parameter Real module(unit = "m") = 0.005 "Module of both gears";
  parameter Integer pinionTeeth = 12;
  parameter Integer wheelTeeth = 36;
  parameter Real throw(unit = "m") = 0.055 "Crank radius";
  parameter Real rodLength(unit = "m") = 0.2;
  parameter Real wall(unit = "m") = 0.42 "Where the spring is seated";
  parameter Real stiffness(unit = "N/m") = 2000;
  parameter Real inertia(unit = "kg.m2") = 0.6 "Of all that moves, as felt at the crank";
  parameter Real stallTorque(unit = "N.m") = 4 "Of the motor";
  parameter Real idleSpeed(unit = "rad/s") = 14 "Of the motor";

  Real angle(unit = "rad", start = pi, fixed = true) "Crank angle";
  Real speed(unit = "rad/s", start = 0, fixed = true) "Crank speed";
  Real stroke(unit = "m") "Position of the ram";
  Real force(unit = "N") "Spring force";

  Shape base(shapeType = "box", r = {-0.17, -0.125, 0.01}, length = wall + 0.19, width = 0.02, height = 0.16, color = steel);
  Shape seat(shapeType = "box", r = {wall, -0.035, 0.05}, length = 0.02, width = 0.16, height = 0.08, color = steel);
  Shape guide(shapeType = "box", r = {0.12, -0.07, 0.05}, length = 0.19, width = 0.09, height = 0.04, color = steel);
  Shape stand(shapeType = "box", r = {-0.15, -0.045, -0.035}, length = 0.18, width = 0.14, height = 0.02, color = steel);
  Shape motor(
    shapeType = "cylinder", r = {-distance, 0, -0.125}, lengthDirection = {0, 0, 1},
    length = 0.08, width = 0.07, height = 0.07, color = {70, 80, 95});
  Shape pinion(
    shapeType = "gearwheel", r = {-distance, 0, -0.015}, lengthDirection = {0, 0, 1},
    widthDirection = {cos(pinionAngle), sin(pinionAngle), 0}, extra = pinionTeeth,
    length = 0.03, width = module*pinionTeeth, height = module*pinionTeeth, color = {230, 160, 40});
  Shape pinionShaft(
    shapeType = "cylinder", r = {-distance, 0, -0.045}, lengthDirection = {0, 0, 1},
    widthDirection = {cos(pinionAngle), sin(pinionAngle), 0}, extra = 1,
    length = 0.07, width = 0.02, height = 0.02, color = bright);
  Shape wheel(
    shapeType = "gearwheel", r = {0, 0, -0.01}, lengthDirection = {0, 0, 1},
    widthDirection = {cos(angle), sin(angle), 0}, extra = wheelTeeth,
    length = 0.02, width = module*wheelTeeth, height = module*wheelTeeth, color = {70, 140, 200});
  Shape wheelShaft(
    shapeType = "cylinder", r = {0, 0, -0.05}, lengthDirection = {0, 0, 1},
    widthDirection = {cos(angle), sin(angle), 0}, extra = 1, length = 0.066, width = 0.03, height = 0.03, color = bright);
  Shape crankPin(
    shapeType = "cylinder", r = {pin[1], pin[2], 0.01}, lengthDirection = {0, 0, 1},
    length = 0.026, width = 0.016, height = 0.016, color = bright);
  Shape rod(
    shapeType = "beam", r = {pin[1], pin[2], 0.024}, lengthDirection = {stroke - pin[1], -pin[2], 0},
    length = rodLength, width = 0.03, height = 0.01, color = {215, 85, 65});
  Shape ram(shapeType = "box", r = {stroke - 0.025, 0, 0.05}, length = 0.07, width = 0.05, height = 0.04, color = {95, 170, 110});
  Shape spring(
    shapeType = "spring", r = {stroke + 0.045, 0, 0.05}, extra = 7,
    length = wall - stroke - 0.045, width = 0.032, height = 0.006,
    color = {120 + 110*load, 125 - 70*load, 135 - 90*load});

protected
  constant Real steel[3] = {190, 195, 200};
  constant Real bright[3] = {235, 235, 235};
  parameter Real ratio = wheelTeeth/pinionTeeth;
  parameter Real distance = module*(pinionTeeth + wheelTeeth)/2;
  Real pinionAngle = pi/pinionTeeth - ratio*angle;
  Real pin[2] = throw*{cos(angle), sin(angle)};
  Real load = force/(2*throw*stiffness);

equation
  stroke = pin[1] + sqrt(rodLength^2 - pin[2]^2);
  force = stiffness*(stroke - rodLength + throw);
  der(angle) = speed;
  inertia*der(speed) = ratio*stallTorque*(1 - ratio*speed/idleSpeed) + force*pin[2]*stroke/(stroke - pin[1]);
  annotation(experiment(StopTime = 4));
end CrankPress;
