/**
 * Nothing on a screen says which text is a program's own and which is somebody's data. So a check is made only of
 * these words, which programs use to say that something worked and to name their parts. None of them denies or fails.
 */
const OUTCOMES = wordsOf(`
  added accepted applied approved archived booked closed complete completed confirmed copied created deleted done
  entered exported finished imported moved paid posted published received recorded registered removed saved scheduled
  sent stored submitted succeeded success successful successfully updated uploaded welcome thank thanks
  angelegt aktualisiert erfolgreich erstellt gebucht gelöscht gesendet gespeichert hinzugefügt willkommen
  ajouté ajoutée bienvenue créé créée enregistré enregistrée enregistrées envoyé envoyée succès supprimé supprimée
  actualizado añadido bienvenido creado eliminado enviado guardado guardados éxito
  aggiornato aggiunto creato eliminato inviato salvato adicionado atualizado criado salvo sucesso
  aangemaakt bijgewerkt opgeslagen toegevoegd verwijderd verzonden`);

const PARTS = wordsOf(`
  account address amount booking case change changes comment contact customer customers dashboard data date description
  details document draft edit email entry event file files filter form home inbox invoice invoices item items line list
  meeting message name new next note notes number options order orders overview page password payment preview product
  profile properties record records report request results review row search settings sign signed status step subject
  summary task ticket title total transaction type user
  änderungen auftrag datei daten datensatz einstellungen eintrag kunde nachricht rechnung suchen
  client commande enregistrement facture fichier modifications paramètres rechercher
  archivo buscar cambios cliente factura mensaje pedido registro bestand factuur klant zoeken`);

const JOINS = wordsOf(`a all an as at been for has have in is of on out the to was were with you your
  der die das wurde wurden avec été la le les con el ha se sido`);

function wordsOf(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export type WordKind = 'outcome' | 'part' | 'join';

/** Nothing for a word that may be data. Punctuation round it does not count. */
export function kindOfWord(word: string): WordKind | undefined {
  const bare = word.toLowerCase().replace(/^\p{P}+|\p{P}+$/gu, '');
  return OUTCOMES.has(bare) ? 'outcome' : PARTS.has(bare) ? 'part' : JOINS.has(bare) ? 'join' : undefined;
}

export const isLabel = (text: string): boolean => text.split(' ').every((word) => kindOfWord(word) !== undefined);
