// The rest of FMI 2.0, which an importer expects to find. Included by vehicle.c.
// NOLINTBEGIN(misc-definitions-in-headers,readability-non-const-parameter)

static fmi2Status unit_lacks(fmi2Component component)
{
    return unit_fail(component, "this unit lacks that capability");
}

// These have nothing to do.

fmi2Status fmi2SetDebugLogging(fmi2Component component, fmi2Boolean on, size_t count,
                               const fmi2String categories[])
{
    (void)on, (void)count, (void)categories;
    return component != NULL ? fmi2OK : fmi2Error;
}

fmi2Status fmi2EnterInitializationMode(fmi2Component component)
{
    return component != NULL ? fmi2OK : fmi2Error;
}

fmi2Status fmi2Terminate(fmi2Component component)
{
    return component != NULL ? fmi2OK : fmi2Error;
}

// There are no such variables.

fmi2Status fmi2GetBoolean(fmi2Component component, const fmi2ValueReference references[],
                          size_t count, fmi2Boolean values[])
{
    (void)references, (void)values;
    return count == 0 ? fmi2OK : unit_fail(component, "no such variable");
}

fmi2Status fmi2SetBoolean(fmi2Component component, const fmi2ValueReference references[],
                          size_t count, const fmi2Boolean values[])
{
    (void)references, (void)values;
    return count == 0 ? fmi2OK : unit_fail(component, "no such variable");
}

fmi2Status fmi2SetString(fmi2Component component, const fmi2ValueReference references[],
                         size_t count, const fmi2String values[])
{
    (void)references, (void)values;
    return count == 0 ? fmi2OK : unit_fail(component, "no such variable");
}

// The model description says that it cannot do these.

fmi2Status fmi2GetFMUstate(fmi2Component component, fmi2FMUstate *state)
{
    (void)state;
    return unit_lacks(component);
}

fmi2Status fmi2SetFMUstate(fmi2Component component, fmi2FMUstate state)
{
    (void)state;
    return unit_lacks(component);
}

fmi2Status fmi2FreeFMUstate(fmi2Component component, fmi2FMUstate *state)
{
    (void)state;
    return unit_lacks(component);
}

fmi2Status fmi2SerializedFMUstateSize(fmi2Component component, fmi2FMUstate state, size_t *size)
{
    (void)state, (void)size;
    return unit_lacks(component);
}

fmi2Status fmi2SerializeFMUstate(fmi2Component component, fmi2FMUstate state, fmi2Byte bytes[],
                                 size_t size)
{
    (void)state, (void)bytes, (void)size;
    return unit_lacks(component);
}

fmi2Status fmi2DeSerializeFMUstate(fmi2Component component, const fmi2Byte bytes[], size_t size,
                                   fmi2FMUstate *state)
{
    (void)bytes, (void)size, (void)state;
    return unit_lacks(component);
}

fmi2Status fmi2GetDirectionalDerivative(fmi2Component component,
                                        const fmi2ValueReference unknowns[], size_t unknown_count,
                                        const fmi2ValueReference knowns[], size_t known_count,
                                        const fmi2Real seeds[], fmi2Real values[])
{
    (void)unknowns, (void)unknown_count, (void)knowns, (void)known_count, (void)seeds, (void)values;
    return unit_lacks(component);
}

fmi2Status fmi2SetRealInputDerivatives(fmi2Component component,
                                       const fmi2ValueReference references[], size_t count,
                                       const fmi2Integer orders[], const fmi2Real values[])
{
    (void)references, (void)count, (void)orders, (void)values;
    return unit_lacks(component);
}

fmi2Status fmi2GetRealOutputDerivatives(fmi2Component component,
                                        const fmi2ValueReference references[], size_t count,
                                        const fmi2Integer orders[], fmi2Real values[])
{
    (void)references, (void)count, (void)orders, (void)values;
    return unit_lacks(component);
}

fmi2Status fmi2CancelStep(fmi2Component component)
{
    return unit_lacks(component);
}

// A step is never pending or cut short, so there is no status to ask for.

fmi2Status fmi2GetStatus(fmi2Component component, const fmi2StatusKind kind, fmi2Status *value)
{
    (void)kind, (void)value;
    return component != NULL ? fmi2Discard : fmi2Error;
}

fmi2Status fmi2GetRealStatus(fmi2Component component, const fmi2StatusKind kind, fmi2Real *value)
{
    (void)kind, (void)value;
    return component != NULL ? fmi2Discard : fmi2Error;
}

fmi2Status fmi2GetIntegerStatus(fmi2Component component, const fmi2StatusKind kind,
                                fmi2Integer *value)
{
    (void)kind, (void)value;
    return component != NULL ? fmi2Discard : fmi2Error;
}

fmi2Status fmi2GetBooleanStatus(fmi2Component component, const fmi2StatusKind kind,
                                fmi2Boolean *value)
{
    (void)kind, (void)value;
    return component != NULL ? fmi2Discard : fmi2Error;
}

fmi2Status fmi2GetStringStatus(fmi2Component component, const fmi2StatusKind kind,
                               fmi2String *value)
{
    (void)kind, (void)value;
    return component != NULL ? fmi2Discard : fmi2Error;
}

// NOLINTEND(misc-definitions-in-headers,readability-non-const-parameter)
