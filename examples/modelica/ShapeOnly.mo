package Modelica "Stands in for the one class of the Modelica Standard Library that CrankPress uses"
  package Mechanics
    package MultiBody
      package Visualizers
        package Advanced
          record Orientation
            Real T[3, 3];
          end Orientation;

          model Shape "OpenModelica lists each instance of a class with this name in the _visual.xml"
            parameter String shapeType = "box";
            input Orientation R = Orientation(identity(3));
            input Real r[3] = {0, 0, 0};
            input Real r_shape[3] = {0, 0, 0};
            input Real lengthDirection[3] = {1, 0, 0};
            input Real widthDirection[3] = {0, 1, 0};
            input Real length = 0;
            input Real width = 0;
            input Real height = 0;
            input Real extra = 0;
            input Real color[3] = {255, 0, 0};
            input Real specularCoefficient = 0.7;
          end Shape;
        end Advanced;
      end Visualizers;
    end MultiBody;
  end Mechanics;
end Modelica;
