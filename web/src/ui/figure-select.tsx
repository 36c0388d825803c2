import { FIGURE_NAMES, isFreeVariant, usualFigure, type Variant } from "@krechy/shared";
import type { JSX } from "preact";
import { words } from "../language/language.ts";
import { Select } from "./controls.tsx";

interface FigureSelectProps {
  readonly variant: Variant;
  readonly value: string;
  /** To be offered beside the figures that have names. */
  readonly others?: readonly string[];
  readonly onChange: (figure: string) => void;
  readonly disabled?: boolean;
}

export function FigureSelect({ variant, others = [], ...props }: FigureSelectProps): JSX.Element {
  const named = isFreeVariant(variant) ? [usualFigure(variant)] : FIGURE_NAMES;
  const options = [...new Set([...named, ...others, props.value])];
  return <Select label={words.start.figure} options={options} nameOf={words.start.figureName} {...props} />;
}
