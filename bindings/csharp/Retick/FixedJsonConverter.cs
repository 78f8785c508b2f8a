#nullable enable
#if NET
using System;
using System.Buffers;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Retick
{
    /// <summary>A Fixed is a plain number in JSON, with the fewest digits that give it back.</summary>
    public sealed class FixedJsonConverter : JsonConverter<Fixed>
    {
        public override Fixed Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
        {
            try
            {
                return Fixed.Parse(reader.TokenType != JsonTokenType.Number ? reader.GetString() ?? "null"
                    : Encoding.UTF8.GetString(reader.HasValueSequence
                        ? reader.ValueSequence.ToArray()
                        : reader.ValueSpan));
            }
            catch (RetickException exception)
            {
                throw new JsonException(exception.Message, exception);
            }
        }

        public override void Write(Utf8JsonWriter writer, Fixed value, JsonSerializerOptions options)
        {
            const decimal One = 4294967296m;
            int digits = 0;
            while (Math.Round(Math.Round(value.Raw / One, digits) * One) != value.Raw)
            {
                ++digits;
            }
            writer.WriteNumberValue(Math.Round(value.Raw / One, digits));
        }
    }
}
#endif
