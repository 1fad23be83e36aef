"""Units and currencies: their spellings, and their sizes from pint."""

import zlib
from fractions import Fraction
from typing import NamedTuple

from lexwalk.relatedness.reading.values.value import Line
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index

# Each row is pint's name for a unit, then its other spellings. The name and its plural are spellings too.
# A spelling with "=" must have that case, and "_" parts the tokens of one. The first unit is the dimension's base.
_CONVERTED = {
    "mass": "gram g gm gms gramme grammes; kilogram kg kgs kilo kilos; milligram mg mgs; megagram =Mg; nanogram ng;"
    "microgram mcg ug μg; pound lb lbs; ounce oz; stone; tonne metric_ton metric_tons",
    "length": "meter =m metre metres; kilometer km kms kilometre kilometres; centimeter cm cms centimetre centimetres;"
    "millimeter mm millimetre millimetres; megameter =Mm; micrometer μm micron microns; nanometer =nm;"
    "inch inches in \" '' ” ″; foot feet ft ' \u2019 \u2032; yard yd yds; mile mi",
    "area": "meter**2 m2 m_² sqm sq_m square_meter square_meters square_metre square_metres; centimeter**2 cm2 cm_²;"
    "kilometer**2 km2 km_² sq_km square_kilometers square_kilometres; foot**2 ft2 ft_² sqft sq_ft square_foot "
    "square_feet; mile**2 sq_mi square_mile square_miles; hectare ha; acre",
    "volume": "liter l ltr ltrs litre litres; milliliter ml mls cc millilitre millilitres cm3 cm_³; centiliter cl;"
    "deciliter dl; microliter μl; meter**3 m3 m_³ cubic_meters cubic_metres; gallon gal; quart qt; pint; cup;"
    "fluid_ounce floz fl_oz; tablespoon tbsp tbs tablespoonful; teaspoon tsp teaspoonful",
    "duration": "second =s sec secs; millisecond =ms msec; microsecond μs; nanosecond =ns; minute min mins;"
    "hour h hr hrs; day =d; week wk wks; fortnight",
    "speed": "meter/second; mile/hour mph; kilometer/hour kph kmh kmph; knot",
    "data": "byte; bit; kilobyte kb; megabyte mb; gigabyte gb gig gigs; terabyte tb; petabyte pb; kibibyte kib;"
    "mebibyte mib; gibibyte gib; tebibyte tib; kilobit =Kb kbit; megabit =Mb mbit; gigabit =Gb gbit; terabit =Tb",
    "data rate": "byte/second; bit/second bps; kilobit/second kbps; megabit/second mbps; gigabit/second gbps;"
    "kilobyte/second =KBps =kBps; megabyte/second =MBps; gigabyte/second =GBps",
    "power": "watt w; milliwatt =mW; kilowatt kw; megawatt =MW; gigawatt gw; horsepower hp",
    "energy": "joule =J; kilojoule kj; kilocalorie kcal; watt_hour wh; kilowatt_hour kwh; megawatt_hour =MWh",
    "voltage": "volt v; millivolt =mV =mv; kilovolt kv; megavolt =MV",
    "current": "ampere =A amp amps; milliampere =mA milliamp milliamps",
    "charge": "ampere_hour =Ah =AH; milliampere_hour mah",
    "resistance": "ohm =Ω; kiloohm =kΩ kohm",
    "frequency": "hertz hz; millihertz =mHz; kilohertz khz; megahertz mhz; gigahertz ghz",
    "pressure": "pascal =Pa; kilopascal kpa; hectopascal hpa; megapascal =MPa; psi; millibar mbar; mmHg mm_hg",
    "substance": "mole mol; millimole mmol; micromole μmol umol",
}
# These have no fixed size in other units. Each row is a name, its size in a base, that base, and spellings.
_UNCONVERTED = {
    "duration": "month 1 month mo mos mth mths; year 12 month yr yrs; decade 120 month; century 1200 month centuries",
    "percent": "percent 1 % % pct; percentage_point 1 point pp",
    "money": "dollar 1 USD $ usd buck bucks u.s._dollars us_dollars; cent 1/100 USD ¢; euro 1 EUR € eur;"
    "pound_sterling 1 GBP £ gbp quid pounds_sterling; penny 1/100 GBP pence =p; yen 1 JPY jpy; yuan 1 CNY cny rmb;"
    "yen_or_yuan 1 ¥ ¥; rupee 1 INR ₹ inr; swiss_franc 1 CHF chf; canadian_dollar 1 CAD cad;"
    "australian_dollar 1 AUD aud; bitcoin 1 BTC btc ₿",
    "temperature": "celsius 1 C =C ℃ °_c º_c centigrade degree_c degrees_c deg_c degree_celsius degrees_celsius "
    "degrees_centigrade °_celsius; fahrenheit 5/9 C =F ℉ °_f º_f degree_f degrees_f deg_f degree_fahrenheit "
    "degrees_fahrenheit °_fahrenheit; kelvin 1 C; degree 1 degree ° º deg",
    "mass": "ton 1 ton",
    "energy": "calorie 1 calorie cal cals",
    "dose": "international_unit 1 IU iu; milliequivalent 1 mEq meq",
    "frequency": "rpm 1 rpm; bpm 1 bpm; fps 1 fps",
    "resolution": "pixel 1 pixel px; megapixel 1000000 pixel mp; dpi 1 dpi",
    "loudness": "decibel 1 dB db",
    "light": "lumen 1 lumen lm",
}
_ZERO_CELSIUS = {"fahrenheit": Fraction(32), "kelvin": Fraction("273.15")}
_SECONDS_IN_A_MONTH = 2_629_800


class Unit(NamedTuple):
    name: str
    dimension: str
    size: Fraction
    base: str
    """Units with the same dimension and base convert into each other."""

    def in_base(self, amount: Fraction) -> Fraction:
        return (amount - _ZERO_CELSIUS[self.name] if self.name in _ZERO_CELSIUS else amount) * self.size

    def magnitude(self, amount: Fraction) -> float:
        """For nearness alone, a month has its mean length."""
        return float(self.in_base(amount)) * (_SECONDS_IN_A_MONTH if self.base == "month" else 1)

    @property
    def words(self) -> str:
        return self.name.replace("_", " ") if self.name.replace("_", "").isalpha() else ""


def _rows(table: dict[str, str]) -> list[tuple[str, list[str]]]:
    return [(dimension, row.split()) for dimension, rows in table.items() for row in rows.split(";")]


@index("units", zlib.crc32(repr(_CONVERTED).encode()))
def _sizes(_: Snapshot) -> Columns:
    """Each unit's exact size in the base of its dimension. pint is slow to import."""
    import pint

    registry: pint.UnitRegistry = pint.UnitRegistry(non_int_type=Fraction)
    bases = {dimension: rows.split()[0].rstrip(";") for dimension, rows in _CONVERTED.items()}
    sizes = {row[0]: registry.convert(Fraction(1), row[0], bases[dimension]) for dimension, row in _rows(_CONVERTED)}
    return {"sizes": [{name: str(Fraction(size)) for name, size in sizes.items()}]}


class Units:
    def __init__(self, snapshot: Snapshot) -> None:
        sizes = snapshot.view(_sizes)["sizes"][0]
        listed = [(Unit(row[0], of, Fraction(sizes[row[0]]), ""), row[1:]) for of, row in _rows(_CONVERTED)]
        listed += [(Unit(row[0], of, Fraction(row[1]), row[2]), row[3:]) for of, row in _rows(_UNCONVERTED)]
        self.named = {unit.name: unit for unit, _ in listed}
        self._exact: dict[str, Unit] = {}
        self._any_case: dict[str, Unit] = {}
        for unit, spellings in listed:
            for spelling in (unit.name.lower(), f"{unit.name}s", *spellings):
                table = self._exact if spelling[0] == "=" else self._any_case
                table[spelling.removeprefix("=").replace("_", " ")] = unit

    def spelled(self, text: str) -> Unit | None:
        return self._exact.get(text) or self._any_case.get(text.casefold())

    def at(self, line: Line, at: int) -> tuple[Unit, int] | None:
        """The unit that is spelled at `at`, and where it stops."""
        if line.marks[at + 1] in ("", ".") and (unit := self._any_case.get(f"{line.forms[at]} {line.forms[at + 1]}")):
            return unit, at + 2
        unit = self.spelled("%" if line.forms[at] == "percent" else line.texts[at])
        return unit and (unit, at + 1)
