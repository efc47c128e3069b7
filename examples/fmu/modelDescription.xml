<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="2.0" modelName="Kingpin vehicle" license="MIT"
    guid="{6f1d3c52-8a47-4b0e-9c35-2e7b5d90a4c1}" description="A preset vehicle on a level road">
  <CoSimulation modelIdentifier="kingpin_vehicle" canHandleVariableCommunicationStepSize="true">
    <SourceFiles>
      <File name="vehicle.c"/>
    </SourceFiles>
  </CoSimulation>
  <UnitDefinitions>
    <Unit name="s"><BaseUnit s="1"/></Unit>
    <Unit name="m"><BaseUnit m="1"/></Unit>
    <Unit name="m/s"><BaseUnit m="1" s="-1"/></Unit>
    <Unit name="m/s2"><BaseUnit m="1" s="-2"/></Unit>
    <Unit name="rad/s"><BaseUnit rad="1" s="-1"/></Unit>
  </UnitDefinitions>
  <LogCategories>
    <Category name="logStatusError"/>
  </LogCategories>
  <DefaultExperiment startTime="0" stopTime="10" stepSize="0.01"/>
  <ModelVariables>
    <ScalarVariable name="step_size" valueReference="0" causality="parameter" variability="fixed"
        description="Of the unit's own fixed step">
      <Real unit="s" start="0.001"/>
    </ScalarVariable>
    <ScalarVariable name="initial_speed" valueReference="1" causality="parameter" variability="fixed"
        description="Forward">
      <Real unit="m/s" start="0"/>
    </ScalarVariable>
    <ScalarVariable name="road_grip" valueReference="2" causality="parameter" variability="fixed"
        description="Multiplies the tires' friction">
      <Real start="1"/>
    </ScalarVariable>
    <ScalarVariable name="throttle" valueReference="3" causality="input"
        description="From -1, full reverse, to 1">
      <Real start="0"/>
    </ScalarVariable>
    <ScalarVariable name="brake" valueReference="4" causality="input"
        description="From 0 to 1">
      <Real start="0"/>
    </ScalarVariable>
    <ScalarVariable name="handbrake" valueReference="5" causality="input"
        description="From 0 to 1">
      <Real start="0"/>
    </ScalarVariable>
    <ScalarVariable name="steer" valueReference="6" causality="input"
        description="From -1, left, to 1">
      <Real start="0"/>
    </ScalarVariable>
    <ScalarVariable name="x" valueReference="7" causality="output"
        description="Ahead of the start">
      <Real unit="m"/>
    </ScalarVariable>
    <ScalarVariable name="y" valueReference="8" causality="output"
        description="To the left of the start">
      <Real unit="m"/>
    </ScalarVariable>
    <ScalarVariable name="z" valueReference="9" causality="output"
        description="Above the start">
      <Real unit="m"/>
    </ScalarVariable>
    <ScalarVariable name="speed" valueReference="10" causality="output"
        description="Of the centre of mass">
      <Real unit="m/s"/>
    </ScalarVariable>
    <ScalarVariable name="yaw_rate" valueReference="11" causality="output"
        description="Positive to the left">
      <Real unit="rad/s"/>
    </ScalarVariable>
    <ScalarVariable name="forward_acceleration" valueReference="12" causality="output"
        description="In the vehicle's axes">
      <Real unit="m/s2"/>
    </ScalarVariable>
    <ScalarVariable name="lateral_acceleration" valueReference="13" causality="output"
        description="In the vehicle's axes, positive to the left">
      <Real unit="m/s2"/>
    </ScalarVariable>
    <ScalarVariable name="preset" valueReference="0" causality="parameter" variability="fixed"
        description="A KP_PRESET_ value; 3 is the sedan">
      <Integer start="3"/>
    </ScalarVariable>
    <ScalarVariable name="state_hash" valueReference="0" causality="local" variability="discrete"
        description="Equal on every machine for equal inputs">
      <String/>
    </ScalarVariable>
  </ModelVariables>
  <ModelStructure>
    <Outputs>
      <Unknown index="8" dependencies=""/>
      <Unknown index="9" dependencies=""/>
      <Unknown index="10" dependencies=""/>
      <Unknown index="11" dependencies=""/>
      <Unknown index="12" dependencies=""/>
      <Unknown index="13" dependencies=""/>
      <Unknown index="14" dependencies=""/>
    </Outputs>
    <InitialUnknowns>
      <Unknown index="8"/>
      <Unknown index="9"/>
      <Unknown index="10"/>
      <Unknown index="11"/>
      <Unknown index="12"/>
      <Unknown index="13"/>
      <Unknown index="14"/>
    </InitialUnknowns>
  </ModelStructure>
</fmiModelDescription>
