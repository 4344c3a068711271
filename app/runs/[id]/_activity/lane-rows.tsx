import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type UIEvent, useCallback, useLayoutEffect, useRef, useState } from "react";
import { errorMessage } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import type { Row } from "./fold-rows";
import { RowView } from "./row-view";
import type { PhaseLog } from "./use-phase-log";

const ROW_HEIGHT = 28;
const LINE_HEIGHT = 18;
const USUAL_LINE_LENGTH = 40;
const PADDING = 6;
const LOAD_EARLIER_HEIGHT = 44;
const NEAR_THE_END = 8;

interface LaneRowsProps {
  rows: Row[];
  log: PhaseLog;
  live: boolean;
  whenEmpty: string;
  following: boolean;
  onFollow: (follows: boolean) => void;
}

export function LaneRows({ rows, log, live, whenEmpty, following, onFollow }: LaneRowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  // Kept here, since a row forgets its own state when it scrolls out of sight.
  const [opened, setOpened] = useState<string[]>([]);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing of `list` reaches a memoised component
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => likelyHeight(rows[index]),
    // Or the first rows would be laid out only to be scrolled away.
    initialOffset: () => (following ? rows.reduce((sum, row) => sum + likelyHeight(row), 0) : 0),
    // What is on screen stays in place when an earlier page arrives above it.
    anchorTo: "end",
    overscan: 8,
    paddingStart: log.hasEarlier ? LOAD_EARLIER_HEIGHT : PADDING,
    paddingEnd: PADDING,
  });
  const height = list.getTotalSize();

  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: height });
  }, [following, height]);

  function noticeScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    if (following && !atEnd && scrollTop < lastTop.current) onFollow(false);
    if (!following && live && atEnd && scrollTop > lastTop.current) onFollow(true);
    lastTop.current = scrollTop;
  }

  function toggle(key: string): void {
    onFollow(false);
    setOpened(opened.includes(key) ? opened.filter((other) => other !== key) : [...opened, key]);
  }

  function loadEarlier(): void {
    onFollow(false);
    log.loadEarlier();
  }

  return (
    <div
      ref={scroller}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      onScroll={noticeScroll}
    >
      <div className="relative" style={{ height }}>
        {log.hasEarlier && (
          <div className="text-detail text-failed flex items-center justify-center gap-2 px-3.5 pt-2">
            <Button size="small" busy={log.loading} onClick={loadEarlier}>
              Load earlier activity
            </Button>
            {log.error && (
              <span role="alert" className="truncate">
                {errorMessage(log.error)}
              </span>
            )}
          </div>
        )}
        {list.getVirtualItems().map(({ key, index, start }) => {
          const row = rows[index];
          return (
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              {row && (
                <RowView row={row} live={live} open={opened.includes(row.key)} onToggle={() => toggle(row.key)} />
              )}
            </div>
          );
        })}
      </div>
      {rows.length === 0 && <p className="text-text-3 px-3.5 py-6 text-center">{whenEmpty}</p>}
    </div>
  );
}

function likelyHeight(row: Row | undefined): number {
  return row?.kind === "output" ? Math.ceil(row.text.length / USUAL_LINE_LENGTH) * LINE_HEIGHT : ROW_HEIGHT;
}
