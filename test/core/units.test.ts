import { describe, expect, it } from 'vitest';
import { findConverter, parseQuantity, parseUnit, requireConverter } from '../../src/core/units.js';

describe('units', () => {
  it.each([
    [20, 'mm', 'm', 0.02],
    [90, 'deg', 'rad', Math.PI / 2],
    [90, '°', 'turn', 0.25],
    [3000, 'rpm', 'rad/s', 100 * Math.PI],
    [60, 'rev/min', 'deg/s', 360],
    [1, 'kN.m', 'N m', 1000],
    [1, 'Nm', 'J', 1],
    [32.2, 'ft/s^2', 'm/s2', 9.81456],
    [1, 'm/s²', 'm.s-2', 1],
    [100, 'degC', 'degF', 212],
    [293.15, 'K', '°C', 20],
    [1, 'kJ/(kg.K)', 'J/kg/K', 1000],
    [1, 'W/degC', 'W/K', 1],
    [1, 'g/cm3', 'kg/m3', 1000],
    [1, 'slug', 'kg', 14.593902937206362],
    [5, 'µm', 'mm', 0.005],
    [120, '1/min', 'Hz', 2],
    [50, '%', '', 0.5],
  ])('converts %d %s to %s', (value, from, to, expected) => {
    expect(requireConverter(from, to)(value)).toBeCloseTo(expected, 10);
  });

  it.each(['furlong', 'm/', '/s', 'm..s', 'mkg', '(m', 'constructor', '12'])('does not know "%s"', (text) => {
    expect(parseUnit(text)).toBeUndefined();
  });

  it('says why it cannot convert', () => {
    expect(findConverter('Hz', 'rad/s')).toBeUndefined();
    expect(() => requireConverter('mm', 'deg', { file: 'a.csv' })).toThrow(
      'a.csv: cannot convert mm (a length) to deg (an angle)',
    );
    expect(() => requireConverter('dge', 'rad')).toThrow(/"dge" is not a known unit\nDid you mean/);
  });

  it('splits a quantity', () => {
    expect(parseQuantity('-1.5e3mm')).toEqual({ value: -1500, unit: 'mm' });
    expect(parseQuantity(' 4 ')).toEqual({ value: 4, unit: '' });
    expect(parseQuantity('mm')).toBeUndefined();
  });
});
