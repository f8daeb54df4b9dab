using System;
using System.Globalization;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>What a <see cref="Value"/> holds. Later versions may add kinds.</summary>
    public enum ValueKind : byte
    {
        /// <summary>A float.</summary>
        Number,
        /// <summary>True or false.</summary>
        Flag,
        /// <summary>A whole number.</summary>
        Int,
        /// <summary>One of the names of a <c>one_of</c>.</summary>
        Choice,
        /// <summary>A text in a field of a cue or a task.</summary>
        Text,
        /// <summary>A 64-bit id of the game's.</summary>
        Entity,
        /// <summary>Three floats.</summary>
        Point,
        /// <summary>No entity, or no point.</summary>
        None,
    }

    /// <summary>
    /// What a variable, a param or a field holds. A float, an integer or a bool converts to it by itself. Reading it
    /// as another kind throws.
    /// </summary>
    public struct Value : IEquatable<Value>
    {
        // An int, an entity, or a text's number. With a reference here, a value could not live in native memory.
        long bits;
        float x, y, z;

        /// <summary>No entity, or no point.</summary>
        public static Value None => new Value { Kind = ValueKind.None };

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; private set; }

        /// <summary>Whether it is true or false.</summary>
        public bool IsFlag => Kind == ValueKind.Flag;

        /// <summary>Whether it is no entity, or no point.</summary>
        public bool IsNone => Kind == ValueKind.None;

        /// <summary>The number, or the int as a number.</summary>
        public float Number => IsNumeric ? x : throw WrongType("a number");

        /// <summary>The flag.</summary>
        public bool Flag => IsFlag ? x != 0 : throw WrongType("a flag");

        /// <summary>The int.</summary>
        public int Int => Kind == ValueKind.Int ? checked((int)bits) : throw WrongType("an int");

        /// <summary>The text, or the choice's name.</summary>
        public string Text => IsText ? Symbols.Text((int)bits) : throw WrongType("a choice or a text");

        /// <summary>The entity's id, or null for none.</summary>
        public ulong? Entity => IsNone ? (ulong?)null : Kind == ValueKind.Entity ? (ulong)bits : throw WrongType("an entity");

        /// <summary>A point's first number.</summary>
        public float X => OfPoint(x);

        /// <summary>A point's second number.</summary>
        public float Y => OfPoint(y);

        /// <summary>A point's third number.</summary>
        public float Z => OfPoint(z);

        /// <summary>Whether the text is an enum member's name, which a brain may spell otherwise.</summary>
        internal bool IsMember { get; private set; }

        bool IsText => Kind == ValueKind.Choice || Kind == ValueKind.Text;

        bool IsNumeric => Kind == ValueKind.Number || Kind == ValueKind.Int;

        /// <summary>A number as a value.</summary>
        public static implicit operator Value(float number) => new Value { x = number };

        /// <summary>A whole number as a value. It serves for a number too.</summary>
        public static implicit operator Value(long integer) => new Value { Kind = ValueKind.Int, x = integer, bits = integer };

        /// <summary>A flag as a value.</summary>
        public static implicit operator Value(bool flag) => new Value { Kind = ValueKind.Flag, x = flag ? 1 : 0 };

        /// <summary>The choice of this name.</summary>
        public static Value FromChoice(string name) =>
            new Value { Kind = ValueKind.Choice, bits = Symbols.Of(name ?? throw new ArgumentNullException(nameof(name))) };

        /// <summary>The choice that an enum member stands for: LongBow is <c>LongBow</c>, <c>longbow</c> or <c>long_bow</c>.</summary>
        public static Value FromEnum<TEnum>(TEnum member) where TEnum : struct, IConvertible =>
            new Value { Kind = ValueKind.Choice, bits = Symbols.Of(EnumNames<TEnum>.Of(member)), IsMember = true };

        /// <summary>The entity with this id; none for null.</summary>
        public static Value FromEntity(ulong? id) => id == null ? None : new Value { Kind = ValueKind.Entity, bits = (long)id.Value };

        /// <summary>A point.</summary>
        public static Value FromPoint(float x, float y, float z = 0) => new Value { Kind = ValueKind.Point, x = x, y = y, z = z };

        /// <summary>The enum member that stands for the choice.</summary>
        public TEnum ToEnum<TEnum>() where TEnum : struct, IConvertible =>
            EnumNames<TEnum>.TryFind(Text, out TEnum member) ? member : throw WrongType("a member of " + typeof(TEnum).Name);

        /// <inheritdoc/>
        public bool Equals(Value other) =>
            x.Equals(other.x) && (IsNumeric
                ? other.IsNumeric
                : Kind == other.Kind && y.Equals(other.y) && z.Equals(other.z) && bits == other.bits);

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Value value && Equals(value);

        /// <inheritdoc/>
        public override int GetHashCode() => IsText || Kind == ValueKind.Entity ? bits.GetHashCode() : x.GetHashCode();

        /// <inheritdoc/>
        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Number: return Show(x);
                case ValueKind.Flag: return Flag ? "true" : "false";
                case ValueKind.Int: return bits.ToString(CultureInfo.InvariantCulture);
                case ValueKind.Entity: return ((ulong)bits).ToString(CultureInfo.InvariantCulture);
                case ValueKind.Point: return $"{Show(x)},{Show(y)},{Show(z)}";
                default: return IsText ? Text : "none";
            }
        }

        /// <summary>Whether the small native struct holds all of such a value.</summary>
        internal static bool IsNarrow(MobmindValue value) =>
            value.kind == (uint)MobmindType.Number || value.kind == (uint)MobmindType.Flag;

        internal static Value From(MobmindValue value) =>
            new Value { Kind = value.kind == (uint)MobmindType.Flag ? ValueKind.Flag : ValueKind.Number, x = value.number };

        internal static unsafe Value From(MobmindAny value, Texts texts)
        {
            switch ((MobmindType)value.kind)
            {
                case MobmindType.Number: return value.number;
                case MobmindType.Flag: return value.number != 0;
                case MobmindType.Int: return value.integer;
                case MobmindType.Choice: return FromChoice(texts.Decode(value.text));
                case MobmindType.Text: return new Value { Kind = ValueKind.Text, bits = Symbols.Of(texts.Decode(value.text)) };
                case MobmindType.Entity: return FromEntity(value.entity);
                case MobmindType.Point: return FromPoint(value.x, value.y, value.z);
                default: return None;
            }
        }

        /// <summary>A text's address lasts as long as the crowd that has <paramref name="texts"/>.</summary>
        internal unsafe MobmindAny ToNative(Texts texts) => new MobmindAny
        {
            kind = (uint)NativeKind(),
            number = x,
            integer = bits,
            entity = (ulong)bits,
            text = IsText ? texts.Encode(Text, IsMember) : null,
            x = x,
            y = y,
            z = z,
        };

        MobmindType NativeKind()
        {
            switch (Kind)
            {
                case ValueKind.Number: return MobmindType.Number;
                case ValueKind.Flag: return MobmindType.Flag;
                case ValueKind.Int: return MobmindType.Int;
                case ValueKind.Choice: return MobmindType.Choice;
                case ValueKind.Text: return MobmindType.Text;
                case ValueKind.Entity: return MobmindType.Entity;
                case ValueKind.Point: return MobmindType.Point;
                default: return MobmindType.None;
            }
        }

        static string Show(float number) => number.ToString("R", CultureInfo.InvariantCulture);

        float OfPoint(float number) => Kind == ValueKind.Point ? number : throw WrongType("a point");

        MobmindException WrongType(string wanted) => new MobmindException(ErrorKind.WrongType, $"`{this}` is not {wanted}");
    }
}
